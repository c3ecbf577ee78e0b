// Gives a page the global `ui`, since functions given to page.evaluate cannot import.
import * as entry from 'ironbark/ui'

declare global {
  var ui: typeof entry
}

globalThis.ui = entry
