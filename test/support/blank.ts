// Functions given to page.evaluate cannot use imports, static or dynamic, so the page offers these as globals.
import * as core from 'ironbark'
import * as browser from 'ironbark/browser'
import { Pixels } from './pixels.ts'

const entries = {
  extend: () => import('ironbark/extend'),
  godot: () => import('ironbark/godot'),
  navigation: () => import('ironbark/navigation'),
  physics: () => import('ironbark/physics'),
  tiled: () => import('ironbark/tiled'),
  ui: () => import('ironbark/ui'),
}

declare global {
  /** Everything that `ironbark` and `ironbark/browser` export. */
  var engine: typeof core & typeof browser
  /** Loads one of the other entry points, as the global of that name. */
  var loadEntry: (name: keyof typeof entries) => Promise<void>
  /** Copies a canvas. Call it straight after `game.step()`: WebGL discards its picture once the page has shown it. */
  var readPixels: (canvas: HTMLCanvasElement) => Pixels
}

globalThis.engine = { ...core, ...browser }

globalThis.loadEntry = async (name) => void Object.assign(globalThis, { [name]: await entries[name]() })

globalThis.readPixels = (canvas) => {
  const { width, height } = canvas
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!
  context.drawImage(canvas, 0, 0)
  return new Pixels(width, height, context.getImageData(0, 0, width, height).data)
}
