import { EngineError } from '../errors.ts'
import type { NodeRecord } from './record.ts'
import { callFunction, reportError } from './script-calls.ts'

/** How many generations of calls deferred by deferred calls one flush runs, before it takes them for a loop. */
const MOST_GENERATIONS = 10_000

interface DeferredCall {
  readonly target: NodeRecord | null
  readonly call: () => unknown
}

/** Calls that wait for the next flush, first in, first out. */
export class DeferredQueue {
  #waiting: DeferredCall[] = []

  /** The call is dropped if `target` is freed first. */
  push(target: NodeRecord | null, call: () => unknown): void {
    this.#waiting.push({ target, call })
  }

  /** Runs the calls, and those that they defer. */
  flush(): void {
    for (let generation = 0; this.#waiting.length > 0; generation++) {
      const calls = this.#waiting
      this.#waiting = []
      if (generation === MOST_GENERATIONS) {
        const message = 'A deferred call keeps deferring another, and was stopped. Repeat work from process() instead.'
        return reportError(new EngineError('DEFERRED_LOOP', message))
      }
      for (const { target, call } of calls) if (target?.slot !== 0) callFunction(call)
    }
  }

  /** Hands the waiting calls to another queue. */
  moveTo(other: DeferredQueue): void {
    for (const { target, call } of this.#waiting) other.push(target, call)
    this.#waiting = []
  }
}
