// Times a game's frames by phase. Until somebody asks, a frame reads no clock.
import { checkFunction } from '../../checks.ts'
import { CORE } from '../nodes/symbols.ts'
import { callScript } from '../scripts/script-calls.ts'
import type { SceneTree } from '../tree/scene-tree.ts'

/** The parts into which a frame's time is divided, in the order in which they first come. */
export const TIMED_PHASES = [
  /** Reading devices, and dispatching their events. */
  'input',
  /** Worker groups: gathering columns, landing results, and jobs that run inline. */
  'jobs',
  /** `physicsFrame` and `physicsProcess`. */
  'physicsProcess',
  /** The physics world, and contact signals. */
  'physics',
  /** `processFrame` and `process`. */
  'process',
  /** Timers, tweens, deferred calls and scene changes. */
  'timers',
  /** The delete queue. */
  'deletion',
  /** Cameras, rebuilt quads and world transforms. */
  'transforms',
  /** Culling, sorting, uploading and submitting. The GPU's own time is not in it. */
  'draw',
] as const

/** One part of a frame's time. */
export type TimedPhase = (typeof TIMED_PHASES)[number]

/** The main thread's milliseconds in each phase of one frame, and their `total`. */
export type FrameTimes = Record<TimedPhase | 'total', number>

/** Receives a frame's times. The object is reused for the next frame, so copy what you keep. */
export type FrameTimesListener = (times: Readonly<FrameTimes>) => void

export class Stopwatch {
  /** Replaced, never edited, so that a listener may remove listeners. */
  listeners: readonly FrameTimesListener[] = []
  readonly #times = { total: 0 } as FrameTimes
  #start = 0
  #last = 0

  start(): void {
    for (const phase of TIMED_PHASES) this.#times[phase] = 0
    this.#start = this.#last = performance.now()
  }

  /** Adds the time since the last lap to a phase. */
  lap(phase: TimedPhase): void {
    const now = performance.now()
    this.#times[phase] += now - this.#last
    this.#last = now
  }

  finish(): void {
    this.#times.total = this.#last - this.#start
    for (const listener of this.listeners) callScript(listener, undefined, this.#times)
  }
}

/** Calls `listener` at the end of each frame, from the next one on, with its time by phase. Returns a function that stops. */
export function timeFrames(tree: SceneTree, listener: FrameTimesListener): () => void {
  checkFunction('The listener of timeFrames', listener)
  const core = tree[CORE]
  const stopwatch = (core.stopwatch ??= new Stopwatch())
  const entry: FrameTimesListener = (times) => listener(times)
  stopwatch.listeners = [...stopwatch.listeners, entry]
  return () => {
    stopwatch.listeners = stopwatch.listeners.filter((other) => other !== entry)
    if (stopwatch.listeners.length === 0 && core.stopwatch === stopwatch) core.stopwatch = null
  }
}
