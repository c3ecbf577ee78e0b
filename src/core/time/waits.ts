import { invalid } from '../checks.ts'
import { onFree } from '../scene/nodes/node-events.ts'
import type { NodeRecord } from '../scene/nodes/record.ts'
import { cancellation } from '../scene/scripts/cancellation.ts'
import { Completion } from '../scene/scripts/completion.ts'
import { Suspension } from '../scene/scripts/resuming.ts'
import { runningGame } from '../scene/scripts/script-scope.ts'
import { type Connection, Signal, SOURCE } from '../scene/scripts/signal.ts'
import { gameForWork, keepUntilEntry } from '../scene/tree/own-game.ts'
import type { TreeCore } from '../scene/tree/tree-core.ts'

/** The node that a job dies with. */
export const OWNER: unique symbol = Symbol('owner')
/** A signal for waiters, emitted when a job finishes or is stopped. */
export const ENDED: unique symbol = Symbol('ended')

/** A tree timer or a tween, as a wait sees it. */
interface Job {
  readonly [OWNER]: NodeRecord | null
  readonly [ENDED]: Signal
  readonly isActive: boolean
  readonly isFinished: boolean
}

const isJob = (value: unknown): value is Job => ENDED in Object(value)

/** One script's wait, which ends once: with a value, an error or a cancellation. */
class Wait {
  readonly promise: Promise<unknown>
  /** Those of its game, or null while it has none. */
  #waits: Waits | null = null
  #hasEnded = false
  /** The signal, while that has yet to learn its source. */
  #sourceless: Signal<unknown[]> | null = null
  readonly #owner: NodeRecord | null
  readonly #script: Suspension
  readonly #handle = new WeakRef(this)
  readonly #leaveOwner: (() => void) | null
  #leaveSource: (() => void) | null = null
  #connection: Connection | null = null
  #abandonment: Connection | null = null
  #resolve!: (value: unknown) => void
  #reject!: (error: unknown) => void

  constructor(owner: NodeRecord | null, script: Suspension) {
    this.promise = new Promise((resolve, reject) => {
      this.#resolve = resolve
      this.#reject = reject
    })
    this.#owner = owner
    this.#script = script
    this.#leaveOwner = owner && onFree(owner, this.cancel.bind(this))
    if (script.game?.destroyed === false) this.#join(script.game)
    else if (owner && !script.game) keepUntilEntry(owner, () => this.followOwner())
  }

  /** Moves to the game that its node is in. */
  followOwner(): void {
    const game = this.#owner?.core
    if (this.#hasEnded || !game || game === this.#script.game) return
    this.#leaveGame()
    this.#join((this.#script.game = game))
  }

  forJob(job: Job): void {
    const conclude = (): void => (job.isFinished ? this.#end(this.#resolve) : this.cancel())
    if (!job.isActive) return conclude()
    this.#connection = job[ENDED].connect(conclude, { owner: null })
    if (job[OWNER] && job[OWNER] !== this.#owner) this.#endWith(job[OWNER])
  }

  forSignal(signal: Signal<unknown[]>, givesArguments: boolean): void {
    const source = signal[SOURCE]
    if (source?.slot !== 0) {
      const hear = (...args: unknown[]): void => this.#end(this.#resolve, givesArguments ? args : undefined)
      this.#connection = signal.connect(hear, { owner: null })
    }
    if (source) return this.#endWith(source)
    this.#sourceless = signal
    this.#waits?.sourceless.add(this)
  }

  forCompletion(completion: Completion): void {
    if (completion.outcome) return this.#end(completion.outcome === 'finished' ? this.#resolve : null, [])
    this.#abandonment = completion.abandoned.connect(() => this.cancel(), { owner: null })
    this.forSignal(completion as Signal<never>, true)
  }

  forPromise(promise: unknown): void {
    Promise.resolve(promise).then(this.#end.bind(this, this.#resolve), this.#end.bind(this, this.#reject))
  }

  checkSource(): void {
    const source = this.#sourceless![SOURCE]
    if (!source) return
    this.#sourceless = null
    this.#waits!.sourceless.delete(this)
    this.#endWith(source)
  }

  #join(game: TreeCore): void {
    this.#waits = game.services.named('time').waits
    this.#waits.pending.add(this.#handle)
    if (this.#sourceless) this.#waits.sourceless.add(this)
  }

  #leaveGame(): void {
    this.#waits?.pending.delete(this.#handle)
    this.#waits?.sourceless.delete(this)
  }

  /** Has the wait cancelled when the node that it depends on is freed. */
  #endWith(source: NodeRecord): void {
    if (source.slot === 0) this.cancel()
    // An `emit` that is under way as the source is freed still gets through first.
    else this.#leaveSource = onFree(source, () => queueMicrotask(() => this.cancel()))
  }

  cancel(): void {
    this.#end(null)
  }

  #end(settle: ((value: unknown) => void) | null, value?: unknown): void {
    if (this.#hasEnded) return
    this.#hasEnded = true
    this.#leaveGame()
    this.#leaveOwner?.()
    this.#leaveSource?.()
    this.#connection?.disconnect()
    this.#abandonment?.disconnect()
    this.#script.resume(() => {
      if (settle && this.#owner?.slot !== 0 && !this.#script.game?.destroyed) return settle(value)
      // Nobody has to await a wait.
      this.promise.catch(() => {})
      this.#reject(cancellation())
    })
  }
}

/** The running script, as it begins a wait of this node or, with no node, of this game. */
export function suspend(owner: NodeRecord | null, game: TreeCore | null = null): Suspension {
  return new Suspension(game ?? (owner?.slot ? gameForWork(owner) : runningGame))
}

/** Waits for a tween, a timer, a signal or a promise. With no owner, the wait lasts as long as the game. */
export function startWait(owner: NodeRecord | null, what: unknown, script = suspend(owner)): Promise<unknown> {
  const awaited = isJob(what) ? what : ((what as { timeout?: unknown } | null)?.timeout ?? what)
  if (!(isJob(awaited) || awaited instanceof Signal || (what as PromiseLike<unknown> | null)?.then)) {
    throw invalid('What a node waits for', 'seconds, a signal, a timer, a tween or a promise', what)
  }
  const isOrphan = owner?.slot === 0
  const wait = new Wait(isOrphan ? null : owner, script)
  if (isOrphan) wait.cancel()
  else if (isJob(awaited)) wait.forJob(awaited)
  else if (awaited instanceof Completion) wait.forCompletion(awaited)
  else if (awaited instanceof Signal) wait.forSignal(awaited, awaited === what)
  else wait.forPromise(what)
  return wait.promise
}

/** One game's pending waits. */
export class Waits {
  /** They are weak, so that a waiter that is dropped outside the tree can be collected. */
  readonly pending = new Set<WeakRef<Wait>>()
  /** A signal that is a node's field learns its source only when that node is added or freed. These wait on such. */
  readonly sourceless = new Set<Wait>()

  checkSources(): void {
    for (const wait of this.sourceless) wait.checkSource()
  }

  /** Forgets the waits whose owners have been collected. */
  sweep(): void {
    for (const handle of this.pending) if (!handle.deref()) this.pending.delete(handle)
  }

  stop(): void {
    for (const handle of this.pending) handle.deref()?.cancel()
  }
}
