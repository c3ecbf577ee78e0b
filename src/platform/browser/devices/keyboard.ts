import type { KeyCode } from '../../../input/controls.ts'
import type { InputPort } from '../../../input/devices.ts'
import { listen } from './listen.ts'

const FIELDS = 'input,textarea,select,:read-write'
const BUTTONS = 'button,a[href],summary'
/** The keys that work a focused button or link, or leave it. */
const BUTTON_KEYS = /Space|Enter|Tab/
const MODIFIERS = /Shift|Control|Alt|Meta/

/** Keys anywhere in the page, except those meant for its own form controls. */
export function keyboard(port: InputPort): void {
  /** What each held key typed. */
  const held = new Map<KeyCode, string>()
  const release = (code: KeyCode): void => {
    const key = held.get(code)!
    if (held.delete(code)) port.emit({ type: 'keyUp', code, key, repeat: false })
  }

  listen(port, window, 'keydown', (event) => {
    const code = event.code as KeyCode
    const target = event.composedPath()[0] as Partial<Element>
    if (!code || target.matches?.(BUTTON_KEYS.test(code) ? `${FIELDS},${BUTTONS}` : FIELDS)) return
    // A fresh press of a key that seems held means that its release was lost.
    if (!event.repeat) release(code)
    port.emit({ type: 'keyDown', code, key: event.key, repeat: held.has(code) })
    held.set(code, event.key)
    // Shortcuts such as Ctrl+R stay with the browser, unless the game uses that modifier itself.
    const isShortcut =
      event.metaKey || (event.ctrlKey && !port.uses('ControlLeft')) || (event.altKey && !port.uses('AltLeft'))
    if (!isShortcut && port.uses(code)) event.preventDefault()
  })
  listen(port, window, 'keyup', (event) => {
    release(event.code as KeyCode)
    // macOS reports no release of an ordinary key while Meta is down.
    if (event.key === 'Meta') for (const code of held.keys()) if (!MODIFIERS.test(code)) release(code)
  })
  listen(port, window, 'blur', ({ target }) => {
    if (target === window) for (const code of held.keys()) release(code)
  })
}
