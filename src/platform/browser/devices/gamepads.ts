import type { GamepadControl } from '../../../input/controls.ts'
import type { InputPort } from '../../../input/devices.ts'
import { listen } from './listen.ts'

/** In the order of the Gamepad standard's mapping. */
const BUTTONS =
  'A B X Y LeftBumper RightBumper LeftTrigger RightTrigger Select Start LeftStick RightStick Up Down Left Right Home'
const DIRECTIONS = ['Left', 'Right', 'Up', 'Down']
/** Values are rounded to this many steps, so that a resting stick's noise makes few events. */
const STEPS = 100
const IDLE_POLL_FRAMES = 15

/** Each axis is two controls, its negative half first. */
function halfAxisName(half: number): string {
  if (half < 8) return `${half < 4 ? 'Left' : 'Right'}Stick${DIRECTIONS[half % 4]}`
  return `Axis${half >> 1}${half % 2 ? '+' : '-'}`
}

/** Polls the gamepads, and reports what changed. */
export function gamepads(port: InputPort): void {
  const buttonNames = BUTTONS.split(' ')
  /** The last values of each connected pad: its buttons, then its half axes. */
  const known = new Map<number, number[]>()
  let isAllowed = true

  function read({ index: gamepad, buttons, axes }: Gamepad): void {
    if (!known.has(gamepad)) {
      known.set(gamepad, [])
      port.emit({ type: 'gamepadConnected', gamepad })
    }
    const values = known.get(gamepad)!
    for (let i = 0; i < buttons.length + axes.length * 2; i++) {
      const half = i - buttons.length
      const exact = half < 0 ? buttons[i].value : axes[half >> 1] * (half % 2 ? 1 : -1)
      const value = exact > 0 ? Math.min(1, Math.round(exact * STEPS) / STEPS) : 0
      if (value === (values[i] ?? 0)) continue
      values[i] = value
      const name = half < 0 ? (buttonNames[i] ?? `Button${i}`) : halfAxisName(half)
      port.emit({ type: 'gamepad', gamepad, control: `Pad${name}` as GamepadControl, value })
    }
  }

  // Asking is slow, so with no pad known it happens a few times a second.
  let polls = 0
  listen(port, window, 'gamepadconnected', () => (polls = 0))
  port.onPoll(() => {
    if (known.size === 0 && polls++ % IDLE_POLL_FRAMES !== 0) return
    let pads: (Gamepad | null)[] = []
    try {
      if (isAllowed) pads = navigator.getGamepads()
    } catch {
      // A permissions policy forbids it, or the page is not a secure context. Neither changes while the page lives.
      isAllowed = false
    }
    for (const gamepad of known.keys()) {
      if (pads[gamepad]?.connected) continue
      known.delete(gamepad)
      port.emit({ type: 'gamepadDisconnected', gamepad })
    }
    for (const pad of pads) if (pad?.connected) read(pad)
  })
}
