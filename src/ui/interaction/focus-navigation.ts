// Keys and gamepads in the GUI stage. They belong to the game until a control has the focus or a menu opens.
import type { InputEvent } from '../../core/scene/nodes/callbacks.ts'
import type { TreeCore } from '../../core/scene/tree/tree-core.ts'
import { STATE } from '../../services/input/input.ts'
import { readingOf } from '../../services/input/readings.ts'
import { ON_ACCEPT, ON_DIRECTION } from '../symbols.ts'
import type { Focus } from './focus.ts'
import type { Direction, InteractiveControl } from './interactive-control.ts'

const ACCEPT = /^(Enter|NumpadEnter|Space|PadA)$/
const DIRECTION = /^(?:Arrow|Pad|PadLeftStick)(Left|Right|Up|Down)$/
// A stick must come well back before it can push again, so that one that trembles moves the focus once.
const PUSHED = 0.5
const RELEASED = 0.3
// In real seconds. Keys repeat by themselves.
const REPEAT_DELAY = 0.4
const REPEAT_INTERVAL = 0.1

/** A key, button or stick direction that is not at rest. */
interface Hold {
  readonly name: string
  readonly source: number
  value: number
  /** Whether it has gone far enough to act, and has not yet come back. */
  isPushed: boolean
  /** Whether the UI took its start, and so takes the rest. */
  isOurs: boolean
  /** The control that it is holding down. */
  accepting?: InteractiveControl
  repeats?: { readonly direction: Direction; wait: number }
}

export class FocusNavigation {
  readonly #core: TreeCore
  readonly #focus: Focus
  readonly #holds = new Map<string, Hold>()

  constructor(core: TreeCore, focus: Focus) {
    this.#core = core
    this.#focus = focus
  }

  /** Returns whether the event was the UI's. */
  handle(event: InputEvent): boolean {
    const isKey = event.type === 'keyDown' || event.type === 'keyUp'
    if (!isKey && event.type !== 'gamepad') return false
    const [name, source, value] = readingOf(isKey ? { ...event, repeat: false } : event)!
    const key = `${name}@${source}`
    if (isKey && event.repeat && !this.#holds.has(key)) return false
    const hold = this.#holds.get(key) ?? { name, source, value: 0, isPushed: false, isOurs: false }
    const isRising = value > hold.value
    hold.value = value
    if (value > 0) this.#holds.set(key, hold)
    else this.#holds.delete(key)

    if (hold.isPushed) {
      if (value < RELEASED) this.#letGo(hold, 'up')
      else if (isKey && hold.isOurs && !hold.accepting) this.#press(hold)
    } else if (value > PUSHED) {
      hold.isPushed = true
      hold.isOurs = this.#press(hold)
    } else if (isRising) {
      // Actions have a smaller dead zone, so the game would otherwise act on the start of each push.
      hold.isOurs = (DIRECTION.test(name) || ACCEPT.test(name)) && this.#focus.isActive
    }
    return hold.isOurs
  }

  update(): void {
    for (const [key, hold] of this.#holds) {
      const { repeats } = hold
      const value = this.#valueOf(hold.name, hold.source)
      // An `input` callback kept the release from this stage, or the gamepad has gone.
      if (value === 0) this.#holds.delete(key)
      if (value < RELEASED) this.#letGo(hold, 'cancel')
      else if (repeats && this.#focus.current && (repeats.wait -= this.#core.clock.frameLength) <= 0) {
        repeats.wait = REPEAT_INTERVAL
        this.#go(repeats.direction)
      }
    }
  }

  #valueOf(name: string, source?: number): number {
    return this.#core.tree.input[STATE].valueOf(name, source)
  }

  #letGo(hold: Hold, phase: 'up' | 'cancel'): void {
    const { accepting } = hold
    hold.isPushed = false
    hold.accepting = hold.repeats = undefined
    accepting?.[ON_ACCEPT](accepting.hasFocus ? phase : 'cancel')
  }

  #press(hold: Hold): boolean {
    const focus = this.#focus
    focus.check()
    if (hold.name === 'Tab') {
      return focus.move(this.#valueOf('ShiftLeft') + this.#valueOf('ShiftRight') > 0 ? 'previous' : 'next')
    }
    // The player sees where the focus is before A presses anything.
    if (hold.name === 'PadA' && !focus.current) return focus.isActive && focus.move(null)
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
