import { invalid } from '../checks.ts'
import { cancellation } from '../scene/cancellation.ts'
import { Completion } from '../scene/completion.ts'
import { onFree } from '../scene/node-events.ts'
import type { NodeRecord } from '../scene/record.ts'
import { Signal, SOURCE } from '../scene/signal.ts'
import { ENDED, Job, OWNER } from './job.ts'

/** Microtasks left between two waiters, in which the first returns through its nested async calls. */
const TURNS_BETWEEN_WAITERS = 24

const ended: (() => void)[] = []

/** Resumes waiters one by one, so that each is checked after those before it have run, and may have freed it. */
async function resumeInTurn(): Promise<void> {
  for (const resume of ended) {
    for (let turn = 0; turn < TURNS_BETWEEN_WAITERS; turn++) await Promise.resolve()
    resume()
  }
  ended.length = 0
}

/** One game's pending waits. */
export class Waits {
  /** Each cancels a wait. They are weak, so that a waiter that is dropped outside the tree can be collected. */
  readonly pending = new Set<WeakRef<() => void>>()
  /** A signal that is a node's field learns its source only when that node is added or freed. These watch for that. */
  readonly #sourceChecks = new Set<() => void>()
  #stopped = false

  /** Waits for a tween, a timer, a signal or a promise. With no owner, the wait lasts as long as the game. */
  start(owner: NodeRecord | null, what: unknown): Promise<unknown> {
    const awaited = what instanceof Job ? what : ((what as { timeout?: unknown } | null)?.timeout ?? what)
    if (!(awaited instanceof Job || awaited instanceof Signal || (what as PromiseLike<unknown> | null)?.then)) {
      throw invalid('What a node waits for', 'seconds, a signal, a timer, a tween or a promise', what)
    }
    const promise = new Promise((resolve, reject) => {
      const undo: (() => unknown)[] = []
      const end = (settle?: (value: unknown) => void, value?: unknown): void => {
        if (!this.pending.delete(handle)) return
        for (const step of undo) step()
        const resume = (): void => {
          if (settle && owner?.slot !== 0 && !this.#stopped) return settle(value)
          // Nobody has to await a wait.
          promise.catch(() => {})
          reject(cancellation())
        }
        if (ended.push(resume) === 1) void resumeInTurn()
      }
      const cancel = (): void => end()
      const handle = new WeakRef(cancel)
      const listen = (signal: Signal<unknown[]>, listener: (...args: unknown[]) => void): void => {
        const connection = signal.connect(listener, { owner: null })
        undo.push(() => connection.disconnect())
      }
      // An `emit` that is under way as the source is freed still gets through first.
      const endWith = (source: NodeRecord): unknown => undo.push(onFree(source, () => queueMicrotask(cancel)))

      this.pending.add(handle)
      if (owner) undo.push(onFree(owner, cancel))
      if (awaited instanceof Job) {
        const conclude = (): void => end(awaited.isFinished ? resolve : undefined)
        if (!awaited.isActive) return conclude()
        listen(awaited[ENDED], conclude)
        if (awaited[OWNER]) endWith(awaited[OWNER])
      } else if (awaited instanceof Completion && awaited.outcome) {
        end(awaited.outcome === 'finished' ? resolve : undefined, [])
      } else if (awaited instanceof Signal) {
        if (awaited instanceof Completion) listen(awaited.abandoned, cancel)
        const checkSource = (): void => {
          const source = awaited[SOURCE]
          if (!source) return
          this.#sourceChecks.delete(checkSource)
          if (source.slot === 0) cancel()
          else endWith(source)
        }
        this.#sourceChecks.add(checkSource)
        undo.push(() => this.#sourceChecks.delete(checkSource))
        if (awaited[SOURCE]?.slot !== 0) listen(awaited, (...args) => end(resolve, awaited === what ? args : undefined))
        checkSource()
      } else {
        Promise.resolve(what).then(
          (value) => end(resolve, value),
          (error: unknown) => end(reject, error),
        )
      }
    })
    return promise
  }

  checkSources(): void {
    for (const check of this.#sourceChecks) check()
  }

  /** Forgets the waits whose owners have been collected. */
  sweep(): void {
    for (const handle of this.pending) if (!handle.deref()) this.pending.delete(handle)
  }

  stop(): void {
    this.#stopped = true
    for (const handle of this.pending) handle.deref()?.()
  }
}
