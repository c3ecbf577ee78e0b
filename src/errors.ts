/** Every code that an `EngineError` can carry. Codes are stable: match on them, never on a message. */
export interface ErrorCodes {
  /** An argument or option has the wrong type, or is out of range. */
  INVALID_ARGUMENT: true
  /** A transform that flattens the plane, such as one with a zero scale, was asked for its inverse. */
  SINGULAR_TRANSFORM: true
}

/** The stable name of one kind of misuse. */
export type ErrorCode = keyof ErrorCodes

/** A misuse of the engine. The message names the cause and the remedy, and the refused call has changed nothing. */
export class EngineError extends Error {
  override readonly name = 'EngineError'
  readonly code: ErrorCode

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}
