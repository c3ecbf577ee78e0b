import { EngineError } from '../../errors.ts'
import { STATUS_LIVE_NODES, views } from '../../kernel/index.ts'
import type { NodeRecord } from '../nodes/record.ts'
import { callListener, reportError } from '../scripts/script-calls.ts'

// Past any of these, one flush is taken for a loop. A generation is the calls that the one before it deferred.
const MOST_GENERATIONS = 10_000
/** Calls, beyond the first generation. */
const MOST_CALLS = 5_000_000
/** How many more calls may be waiting than when the flush began. */
const MOST_GROWTH = 2 ** 20
/** How many more nodes may be alive than when `LATE_GENERATION` began. */
const MOST_NEW_NODES = 250_000
const LATE_GENERATION = 3

const NO_ARGUMENTS: readonly unknown[] = []

interface DeferredCall {
  readonly target: NodeRecord | null
  readonly call: (...args: unknown[]) => unknown
  readonly args: readonly unknown[]
  next: DeferredCall | null
}

/** Calls that wait for the next flush, first in, first out. */
export class DeferredQueue {
  // A chain, so that each call is let go of as it runs.
  #first: DeferredCall | null = null
  #last: DeferredCall | null = null
  #length = 0

  /** The call is dropped if `target` is freed first. */
  push(target: NodeRecord | null, call: (...args: never) => unknown, args = NO_ARGUMENTS): void {
    const entry = { target, call: call as DeferredCall['call'], args, next: null }
    if (this.#last) this.#last.next = entry
    else this.#first = entry
    this.#last = entry
    this.#length++
  }

  /** Runs the calls, and those that they defer. */
  flush(): void {
    if (this.#length > 0) this.#runAll()
  }

  #runAll(): void {
    const mostWaiting = this.#length + MOST_GROWTH
    let callsLeft = this.#length + MOST_CALLS
    let mostNodes = Infinity
    for (let generation = 0; this.#length > 0; generation++) {
      if (generation === MOST_GENERATIONS) return this.#stopLoop()
      if (generation === LATE_GENERATION) mostNodes = views.status[STATUS_LIVE_NODES] + MOST_NEW_NODES
      for (let left = this.#length; left > 0 && this.#length > 0; left--) {
        const isRunaway = --callsLeft < 0 || this.#length > mostWaiting || views.status[STATUS_LIVE_NODES] > mostNodes
        if (isRunaway) return this.#stopLoop()
        const { target, call, args } = this.#shift()
        if (target?.slot !== 0) callListener(call, args, target)
      }
    }
  }

  /** Hands the waiting calls to another queue. */
  moveTo(other: DeferredQueue): void {
    if (this.#length > 0) this.redirect(() => other)
  }

  /** Hands each waiting call to the queue that is named for its target, which may be this one. */
  redirect(queueOf: (target: NodeRecord | null) => DeferredQueue): void {
    for (let left = this.#length; left > 0; left--) {
      const { target, call, args } = this.#shift()
      queueOf(target).push(target, call, args)
    }
  }

  #shift(): DeferredCall {
    const entry = this.#first!
    this.#first = entry.next
    entry.next = null
    if (--this.#length === 0) this.#last = null
    return entry
  }

  #stopLoop(): void {
    this.#first = this.#last = null
    this.#length = 0
    const message = 'Deferred calls kept deferring more, and were stopped. Repeat work from process() instead.'
    reportError(new EngineError('DEFERRED_LOOP', message))
  }
}
