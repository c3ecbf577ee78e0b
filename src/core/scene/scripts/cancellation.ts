import { EngineError } from '../../errors.ts'

declare module '../../errors.ts' {
  interface ErrorCodes {
    /** A wait ended because its owner, or what it waited for, is gone. It is no fault; see `isCancellation`. */
    CANCELLED: true
  }
}

export function cancellation(): EngineError {
  return new EngineError('CANCELLED', 'The wait was cancelled. Await it in a callback or node.run() to end quietly.')
}

/** Whether `error` only says that a wait was cancelled. A `catch` around a wait should throw such an error on. */
export function isCancellation(error: unknown): boolean {
  // `Promise.any` gathers the cancellations of its waits.
  if (error instanceof AggregateError) return error.errors.length > 0 && error.errors.every(isCancellation)
  return error instanceof EngineError && error.code === 'CANCELLED'
}
