import type { NodeRecord } from '../scene/record.ts'
import { Signal } from '../scene/signal.ts'

/** Which time a tree timer or a tween counts. */
export interface TimeOptions {
  /** Counts physics steps, not frames. Default false. */
  physics?: boolean
  /** Counts real time, whatever the time scales of the tree and the node. Default false. */
  ignoreTimeScale?: boolean
  /** Goes on while the game is paused. Default true for a tree timer, and false for a tween. */
  processAlways?: boolean
}

export const TIME_OPTION_KEYS = ['physics', 'ignoreTimeScale', 'processAlways']

/** The node that a job dies with. */
export const OWNER: unique symbol = Symbol('owner')
/** A signal for waiters, emitted when a job finishes or is stopped. */
export const ENDED: unique symbol = Symbol('ended')
export const END: unique symbol = Symbol('end')

/** What tree timers and tweens share: each ends once, either finished or stopped. */
export class Job {
  readonly [OWNER]: NodeRecord | null
  #finished: boolean | null = null
  #ended: Signal | null = null

  constructor(owner: NodeRecord | null) {
    this[OWNER] = owner
  }

  /** True until it finishes, is stopped for good, or its node is freed. */
  get isActive(): boolean {
    return this.#finished === null && this[OWNER]?.slot !== 0
  }

  /** Whether it has run to its end. */
  get isFinished(): boolean {
    return this.#finished === true
  }

  get [ENDED](): Signal {
    return (this.#ended ??= new Signal())
  }

  [END](finished: boolean): void {
    if (this.#finished !== null) return
    this.#finished = finished
    this.#ended?.emit()
  }
}
