import { invalid } from '../checks.ts'
import { cancellation } from '../scene/cancellation.ts'
import { Completion } from '../scene/completion.ts'
import { onFree } from '../scene/node-events.ts'
import type { NodeRecord } from '../scene/record.ts'
import { Suspension } from '../scene/resuming.ts'
import { type Connection, Signal, SOURCE } from '../scene/signal.ts'
import type { TreeCore } from '../scene/tree-core.ts'
import { ENDED, Job, OWNER } from './job.ts'

/** One script's wait, which ends once: with a value, an error or a cancellation. */
class Wait {
  readonly promise: Promise<unknown>
  readonly #waits: Waits
  readonly #owner: NodeRecord | null
  readonly #script: Suspension
  readonly #handle = new WeakRef(this)
  readonly #leaveOwner: (() => void) | null
  #leaveSource: (() => void) | null = null
  #connection: Connection | null = null
  #abandonment: Connection | null = null
  #resolve!: (value: unknown) => void
  #reject!: (error: unknown) => void

  constructor(waits: Waits, owner: NodeRecord | null, script: Suspension) {
    this.promise = new Promise((resolve, reject) => {
      this.#resolve = resolve
      this.#reject = reject
    })
    this.#waits = waits
    this.#owner = owner
    this.#script = script
    this.#leaveOwner = owner && onFree(owner, this.cancel.bind(this))
    waits.pending.add(this.#handle)
  }

  forJob(job: Job): void {
    const conclude = (): void => (job.isFinished ? this.#end(this.#resolve) : this.cancel())
    if (!job.isActive) return conclude()
    this.#connection = job[ENDED].connect(conclude, { owner: null })
    if (job[OWNER] && job[OWNER] !== this.#owner) this.endWith(job[OWNER])
  }

  forSignal(signal: Signal<unknown[]>, givesArguments: boolean): void {
    const source = signal[SOURCE]
    if (source?.slot !== 0) {
      const hear = (...args: unknown[]): void => this.#end(this.#resolve, givesArguments ? args : undefined)
      this.#connection = signal.connect(hear, { owner: null })
    }
    if (source) this.endWith(source)
    else this.#waits.sourceless.set(this, signal)
  }

  forCompletion(completion: Completion): void {
    if (completion.outcome) return this.#end(completion.outcome === 'finished' ? this.#resolve : null, [])
    this.#abandonment = completion.abandoned.connect(() => this.cancel(), { owner: null })
    this.forSignal(completion as Signal<never>, true)
  }

  forPromise(promise: unknown): void {
    Promise.resolve(promise).then(this.#end.bind(this, this.#resolve), this.#end.bind(this, this.#reject))
  }

  /** Has the wait cancelled when the node that it depends on is freed. */
  endWith(source: NodeRecord): void {
    this.#waits.sourceless.delete(this)
    if (source.slot === 0) this.cancel()
    // An `emit` that is under way as the source is freed still gets through first.
    else this.#leaveSource = onFree(source, () => queueMicrotask(() => this.cancel()))
  }

  cancel(): void {
    this.#end(null)
  }

  #end(settle: ((value: unknown) => void) | null, value?: unknown): void {
    if (!this.#waits.pending.delete(this.#handle)) return
    this.#waits.sourceless.delete(this)
    this.#leaveOwner?.()
    this.#leaveSource?.()
    this.#connection?.disconnect()
    this.#abandonment?.disconnect()
    this.#script.resume(() => {
      if (settle && this.#owner?.slot !== 0 && !this.#waits.isStopped) return settle(value)
      // Nobody has to await a wait.
      this.promise.catch(() => {})
      this.#reject(cancellation())
    })
  }
}

/** One game's pending waits. */
export class Waits {
  /** They are weak, so that a waiter that is dropped outside the tree can be collected. */
  readonly pending = new Set<WeakRef<Wait>>()
  /** A signal that is a node's field learns its source only when that node is added or freed. These wait on such. */
  readonly sourceless = new Map<Wait, Signal<unknown[]>>()
  isStopped = false
  readonly #game: TreeCore

  constructor(game: TreeCore) {
    this.#game = game
  }

  /** The running script, for a `start` that comes later. */
  suspend(): Suspension {
    return new Suspension(this.#game)
  }

  /** Waits for a tween, a timer, a signal or a promise. With no owner, the wait lasts as long as the game. */
  start(owner: NodeRecord | null, what: unknown, script = this.suspend()): Promise<unknown> {
    const awaited = what instanceof Job ? what : ((what as { timeout?: unknown } | null)?.timeout ?? what)
    if (!(awaited instanceof Job || awaited instanceof Signal || (what as PromiseLike<unknown> | null)?.then)) {
      throw invalid('What a node waits for', 'seconds, a signal, a timer, a tween or a promise', what)
    }
    const isOrphan = owner?.slot === 0
    const wait = new Wait(this, isOrphan ? null : owner, script)
    if (isOrphan) wait.cancel()
    else if (awaited instanceof Job) wait.forJob(awaited)
    else if (awaited instanceof Completion) wait.forCompletion(awaited)
    else if (awaited instanceof Signal) wait.forSignal(awaited, awaited === what)
    else wait.forPromise(what)
    return wait.promise
  }

  checkSources(): void {
    for (const [wait, signal] of this.sourceless) if (signal[SOURCE]) wait.endWith(signal[SOURCE])
  }

  /** Forgets the waits whose owners have been collected. */
  sweep(): void {
    for (const handle of this.pending) if (!handle.deref()) this.pending.delete(handle)
  }

  stop(): void {
    this.isStopped = true
    for (const handle of this.pending) handle.deref()?.cancel()
  }
}
