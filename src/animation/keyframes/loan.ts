import type { Playhead } from './playhead.ts'
import type { Rig } from './rig.ts'

/** Has a player lend its clips and its nodes to something else that keeps the time, such as an `AnimationTree`. */
export const LEND: unique symbol = Symbol('lend')

export interface Loan {
  readonly rig: Rig
  playheadOf(name: string): Playhead
  /** Whether any of the player's clips may have been replaced since. */
  isStale(): boolean
}
