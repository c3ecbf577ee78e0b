// The contract between a tree and the node that it animates. The tree keeps the time, and a driver only shows it.
import type { Motion } from './motion.ts'

/** Where a driver writes how a clip plays. */
export interface ClipTiming {
  /** The length of one round. */
  seconds: number
  loops: boolean
}

/** A motion as it plays. Places in it are phases: 0 is its start, 1 its end, and 1.5 half way through the next round. */
export interface PlayingMotion {
  /** The clips that have a part in it, which are the first `count` of these, and their parts. */
  readonly clips: readonly Motion[]
  readonly shares: readonly number[]
  readonly count: number
  /** The clip with the largest part. */
  readonly lead: Motion
  /** Where it is, from 0 to 1. */
  readonly phase: number
  /** This turn took it past what lies after `from`, up to and with `to`. On its first turn `from` is below 0. */
  readonly from: number
  readonly to: number
  /** Whether another round follows the end of this one. */
  readonly repeats: boolean
  /** Its part of the pose. */
  readonly weight: number
}

/** In each turn, `pass` and `mix` take notes and run no script. `apply` then acts on them. */
export interface Driver {
  /** Whether it can show several clips at once. If not, blend spaces are discrete and fades take no time. */
  readonly blends: boolean
  /** Whether the target's clips have been replaced, so that a new driver is needed. */
  readonly isStale: boolean
  measure(clip: string, timing: ClipTiming): void
  /** Notes the calls, discrete keys or frames of the lead clip. What is passed later overrules what came earlier. */
  pass(playing: PlayingMotion): void
  /** Notes a part of the pose. */
  mix(playing: PlayingMotion): void
  /** Call only inside `contain`. */
  apply(): void
}
