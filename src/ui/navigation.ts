// Keys and gamepads in the GUI stage. They belong to the game until a control has the focus.
import { readingOf } from '../input/controls.ts'
import { STATE } from '../input/input.ts'
import type { InputEvent } from '../scene/callbacks.ts'
import type { TreeCore } from '../scene/tree-core.ts'
import type { Control } from './control.ts'
import type { Focus } from './focus.ts'
import type { Direction } from './nearest.ts'
import { ON_ACCEPT, ON_DIRECTION } from './symbols.ts'

const ACCEPT = /^(Enter|NumpadEnter|Space|PadA)$/
const DIRECTION = /^(?:Arrow|Pad|PadLeftStick)(Left|Right|Up|Down)$/
// A stick must come well back before it can push again, so that one that trembles moves the focus once.
const PUSHED = 0.5
const RELEASED = 0.3
// In real seconds. Keys repeat by themselves.
const REPEAT_DELAY = 0.4
const REPEAT_INTERVAL = 0.1

/** A key, button or stick direction that is down. */
interface Hold {
  readonly name: string
  readonly source: number
  /** Whether the UI took its press, and so takes its release. */
  isOurs: boolean
  /** The control that it is holding down. */
  accepting?: Control
  repeats?: { readonly direction: Direction; wait: number }
}

export class Navigation {
  readonly #focus: Focus
  readonly #holds = new Map<string, Hold>()

  constructor(focus: Focus) {
    this.#focus = focus
  }

  /** Returns whether the event was the UI's. */
  handle(event: InputEvent): boolean {
    const isKey = event.type === 'keyDown' || event.type === 'keyUp'
    if (!isKey && event.type !== 'gamepad') return false
    const [name, source, value] = readingOf(isKey ? { ...event, repeat: false } : event)!
    const key = `${name}@${source}`
    const held = this.#holds.get(key)
    if (held && value < RELEASED) {
      this.#holds.delete(key)
      if (held.accepting?.hasFocus) held.accepting[ON_ACCEPT]('up')
    } else if (held) {
      if (isKey && held.isOurs && !held.accepting) this.#press(held)
    } else if (value > PUSHED && !(isKey && event.repeat)) {
      const hold: Hold = { name, source, isOurs: false }
      this.#holds.set(key, hold)
      return (hold.isOurs = this.#press(hold))
    }
    return held?.isOurs ?? false
  }

  update({ tree, clock }: TreeCore): void {
    for (const [key, { name, source, accepting, repeats }] of this.#holds) {
      // An `input` callback kept the release from this stage, or the gamepad has gone.
      if (tree.input[STATE].valueOf(name, source) < RELEASED) {
        this.#holds.delete(key)
        accepting?.[ON_ACCEPT]('cancel')
      } else if (repeats && this.#focus.isActive && (repeats.wait -= clock.frameLength) <= 0) {
        repeats.wait = REPEAT_INTERVAL
        this.#go(repeats.direction)
      }
    }
  }

  #press(hold: Hold): boolean {
    const focus = this.#focus
    focus.check()
    if (hold.name === 'Tab') {
      const isShifted = this.#holds.has('ShiftLeft@0') || this.#holds.has('ShiftRight@0')
      return focus.move(isShifted ? 'previous' : 'next')
    }
    if (ACCEPT.test(hold.name) && focus.current) {
      hold.accepting = focus.current
      focus.give(hold.accepting, true)
      hold.accepting[ON_ACCEPT]('down')
      return true
    }
    const direction = DIRECTION.exec(hold.name)?.[1].toLowerCase() as Direction | undefined
    if (!direction || !focus.isActive) return false
    if (hold.name.startsWith('Pad')) hold.repeats = { direction, wait: REPEAT_DELAY }
    this.#go(direction)
    return true
  }

  #go(direction: Direction): void {
    const { current } = this.#focus
    const axis = direction === 'left' || direction === 'right' ? 0 : 1
    if (!current?.[ON_DIRECTION](axis, direction === 'left' || direction === 'up' ? -1 : 1)) this.#focus.move(direction)
    else if (current.hasFocus) this.#focus.give(current, true)
  }
}
