import { STEP_RATE } from '../../../core/scene/frame/clock.ts'

/** How far from the step rate a display may be, as a fraction, and still count as running at it. */
const TOLERANCE = 0.05
/** The share of a frame's rounding that is carried over. The rest is forgiven, so 59.94 Hz never adds up to a step. */
const CARRY = 0.98

/** Turns the times between display frames into frame lengths: whole steps on a 60 Hz display, whatever the jitter. */
export class FramePacer {
  // Both are in steps.
  #meanInterval = 1
  #owed = 0

  /** Takes and returns seconds. */
  lengthOf(elapsed: number): number {
    const due = Math.max(0, elapsed * STEP_RATE + this.#owed)
    const steps = Math.max(1, Math.round(due))
    this.#meanInterval += ((elapsed * STEP_RATE) / steps - this.#meanInterval) / 10
    const isInStep = Math.abs(this.#meanInterval - 1) < TOLERANCE && due > 0.5
    this.#owed = isInStep ? (due - steps) * CARRY : 0
    return (isInStep ? steps : due) / STEP_RATE
  }
}
