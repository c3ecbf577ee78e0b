import type { InputPort } from '../../../../services/input/devices.ts'
import { GamepadReader } from './gamepad-reader.ts'
import { listen, onInterrupted } from './listen.ts'

const IDLE_POLL_FRAMES = 15

/** Polls the gamepads, and reports what changed. */
export function gamepads(port: InputPort): void {
  const known = new Map<number, GamepadReader>()
  let isAllowed = true

  function read(pad: Gamepad): void {
    const gamepad = pad.index
    if (!known.has(gamepad)) {
      port.emit({ type: 'gamepadConnected', gamepad })
      known.set(
        gamepad,
        new GamepadReader(pad, (control, value) => port.emit({ type: 'gamepad', gamepad, control, value })),
      )
    }
    known.get(gamepad)!.read(pad)
  }

  onInterrupted(port, () => known.forEach((reader) => reader.letGo()))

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
    for (const [gamepad, { id }] of known) {
      // Another pad may have taken the index while no frames ran.
      if (pads[gamepad]?.connected && pads[gamepad].id === id) continue
      known.delete(gamepad)
      port.emit({ type: 'gamepadDisconnected', gamepad })
    }
    for (const pad of pads) if (pad?.connected) read(pad)
  })
}
