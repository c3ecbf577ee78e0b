/** Every code that an `EngineError` can carry. Codes are stable: match on them, never on a message. */
export interface ErrorCodes {
  /** An argument or option has the wrong type, or is out of range. */
  INVALID_ARGUMENT: true
  /** A transform that flattens the plane, such as one with a zero scale, was asked for its inverse. */
  SINGULAR_TRANSFORM: true
  /** An options object has a key that names no writable property. */
  UNKNOWN_OPTION: true
  /** NaN, infinity or a non-number was given where a finite number is needed. */
  NOT_FINITE: true
  /** A node was used after it was freed. */
  NODE_FREED: true
  /** The node is in the middle of leaving the tree or being freed, or holds a node that is. */
  NODE_BUSY: true
  /** The call needs a node that is inside a tree. */
  NOT_IN_TREE: true
  /** A node was added while it had a parent. */
  ALREADY_HAS_PARENT: true
  /** A node was added to itself or to one of its descendants. */
  CYCLE: true
  /** The node is not a child of the node that was asked to remove or move it. */
  NOT_A_CHILD: true
  /** The root of a tree cannot be added, removed or freed. */
  ROOT_IS_FIXED: true
  /** No node, or none of the wanted class, is at the path. */
  NODE_NOT_FOUND: true
  /** An owner must be an ancestor of the node. */
  INVALID_OWNER: true
  /** Another node with the same owner already has this unique name. */
  UNIQUE_NAME_TAKEN: true
  /** A field of a script hides a method or property of the engine. */
  SHADOWED_MEMBER: true
  /** 2,000,000 nodes are alive already. */
  TOO_MANY_NODES: true
  /** The tree would be more than 1,000 levels deep. */
  TOO_DEEP: true
  /** Deferred calls keep deferring more calls. */
  DEFERRED_LOOP: true
  /** A game was stepped from inside a script. */
  REENTRANT_STEP: true
  /** The game has been destroyed. */
  GAME_DESTROYED: true
  /** The realm already runs the other kernel. */
  KERNEL_MISMATCH: true
  /** WebAssembly is needed, but is missing or forbidden. */
  WASM_UNAVAILABLE: true
  /** The browser gave no WebGL 2 context. */
  WEBGL_UNAVAILABLE: true
  /** No running module provides the service. */
  MISSING_SERVICE: true
  /** A module needs another that the game does not have. */
  MISSING_MODULE: true
  /** Modules need each other in a circle. */
  MODULE_CYCLE: true
  /** Two modules, services or registry entries have one name. */
  DUPLICATE_NAME: true
  /** A module registered something at a level where that is not allowed. */
  WRONG_LEVEL: true
  /** A module threw while starting. `cause` holds what it threw. */
  MODULE_FAILED: true
  /** An asset was used before it was loaded. */
  ASSET_NOT_LOADED: true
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

/** What was thrown, as words for another error's message. */
export function reasonOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown)
}
