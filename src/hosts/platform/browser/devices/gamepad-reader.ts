import type { GamepadControl } from '../../../../services/input/controls.ts'

/** In the order of the Gamepad standard's mapping. */
const BUTTONS =
  'A B X Y LeftBumper RightBumper LeftTrigger RightTrigger Select Start LeftStick RightStick Up Down Left Right Home'
const DIRECTIONS = ['Left', 'Right', 'Up', 'Down']
/** Values are rounded to this many steps, so that a resting stick's noise makes few events. */
const STEPS = 100
/** An axis no further out than this is at its centre. */
const CENTRE = 0.1
/** A trigger passes through the centre, and only a stick stays there for this many polls. */
const POLLS_TO_PROVE_STICK = 60

/** Each axis is two controls, its negative half first. */
function halfAxisName(half: number): string {
  if (half < 8) return `${half < 4 ? 'Left' : 'Right'}Stick${DIRECTIONS[half % 4]}`
  return `Axis${half >> 1}${half % 2 ? '+' : '-'}`
}

/** A button, or half of an axis. */
interface ControlState {
  readonly control: GamepadControl
  /** As last reported. */
  value: number
  /** It counts as released while it stays at this value. */
  staleAt: number
  /** It counts as released until it has been at rest for this many more polls in a row. */
  restNeeded: number
  hasMoved: boolean
}

/**
 * Turns one pad's snapshots into changes. A pad with no standard mapping may have switches that are on, triggers and
 * pedals that rest at an end of an axis, and a cross that rests past the end. None of those counts as held.
 */
export class GamepadReader {
  readonly id: string
  readonly #report: (control: GamepadControl, value: number) => void
  /** Its buttons, then its half axes. */
  readonly #states: ControlState[]
  #isFirstRead = true

  constructor({ id, buttons, axes }: Gamepad, report: (control: GamepadControl, value: number) => void) {
    this.id = id
    this.#report = report
    const names = BUTTONS.split(' ')
    this.#states = Array.from({ length: buttons.length + axes.length * 2 }, (_, i) => {
      const name = i < buttons.length ? (names[i] ?? `Button${i}`) : halfAxisName(i - buttons.length)
      return { control: `Pad${name}` as GamepadControl, value: 0, staleAt: 0, restNeeded: 0, hasMoved: false }
    })
  }

  read({ buttons, axes, mapping }: Gamepad): void {
    for (let i = 0; i < this.#states.length; i++) {
      const state = this.#states[i]
      const half = i - buttons.length
      const exact = half < 0 ? buttons[i].value : axes[half >> 1] * (half % 2 ? 1 : -1)
      const rounded = exact > 0 ? Math.round(exact * STEPS) / STEPS : 0
      const value = rounded > 1 + CENTRE ? 0 : Math.min(1, rounded)
      if (mapping === '') this.#findRest(state, half, exact, value)
      if (value !== state.staleAt) state.staleAt = 0
      this.#set(state, state.staleAt > 0 || state.restNeeded > 0 ? 0 : value)
    }
    this.#isFirstRead = false
  }

  /** A browser may freeze a pad's snapshot while the page has no focus. */
  letGo(): void {
    for (const state of this.#states) {
      state.staleAt ||= state.value
      this.#set(state, 0)
    }
  }

  #findRest(state: ControlState, half: number, exact: number, value: number): void {
    // The first two axes are a stick on any pad.
    const mayBeTrigger = half >= 4
    // Some drivers give a trigger 0 until it moves, and it then jumps to near -1. A cross jumps to exactly that.
    const wakes = mayBeTrigger && half % 2 === 0 && !state.hasMoved && value > 0.5 && value < 1
    if (state.restNeeded > 0 && Math.abs(exact) <= CENTRE) state.restNeeded--
    else if (state.restNeeded > 0 || wakes || (this.#isFirstRead && value > CENTRE)) {
      state.restNeeded = mayBeTrigger ? POLLS_TO_PROVE_STICK : 1
    }
    state.hasMoved ||= exact !== 0
  }

  #set(state: ControlState, value: number): void {
    if (value === state.value) return
    state.value = value
    this.#report(state.control, value)
  }
}
