import type { NodeRecord } from '../scene/nodes/record.ts'
import { Signal } from '../scene/scripts/signal.ts'
import type { TreeCore } from '../scene/tree/tree-core.ts'
import { ENDED, OWNER, startWait, suspend } from './waits.ts'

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

export const END: unique symbol = Symbol('end')

/** What tree timers and tweens share: each ends once, either finished or stopped, and can be awaited. */
export class Job implements PromiseLike<void> {
  readonly [OWNER]: NodeRecord | null
  /** Null for a node's tween, whose game is its node's. */
  readonly #game: TreeCore | null
  #finished: boolean | null = null
  #ended: Signal | null = null

  constructor(game: TreeCore | null, owner: NodeRecord | null) {
    this[OWNER] = owner
    this.#game = game
  }

  /** True until it finishes, is stopped for good, or its node is freed. */
  get isActive(): boolean {
    return this.#finished === null && this[OWNER]?.slot !== 0
  }

  /** Whether it has run to its end. */
  get isFinished(): boolean {
    return this.#finished === true
  }

  /** Makes `await` wait for the end, as its node's `wait` does. If it is stopped first, that throws a cancellation. */
  // oxlint-disable-next-line unicorn/no-thenable -- Otherwise `await tween` would go on at once, with no sign of a fault.
  get then(): Promise<void>['then'] {
    // `await` reads this while the script is still running, and calls it only afterwards.
    const script = suspend(this[OWNER], this.#game)
    return (onFinished, onCancelled) =>
      (startWait(this[OWNER], this, script) as Promise<void>).then(onFinished, onCancelled)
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
