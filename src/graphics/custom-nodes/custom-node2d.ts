import { invalid } from '../../core/checks.ts'
import type { EngineError, ErrorCode } from '../../core/errors.ts'
import { PROCESS } from '../../core/kernel/index.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { setInternalProcess } from '../../core/scene/frame/process-settings.ts'
import { requestRedraw } from '../../core/scene/nodes/node-events.ts'
import { Node } from '../../core/scene/nodes/node.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import { NOTIFICATION } from '../../core/scene/nodes/notifications.ts'
import { alive, nodeError } from '../../core/scene/nodes/record.ts'
import { ON_NOTIFICATION, ON_PROCESS, RECORD } from '../../core/scene/nodes/symbols.ts'
import { callScript } from '../../core/scene/scripts/script-calls.ts'
import { ON_ENTER_TREE, ON_EXIT_TREE, ON_FREE } from './hooks.ts'

/** The hooks that `QuadNode2D` and `StripNode2D` share. None needs `super`. */
export abstract class CustomNode2D extends Node2D {
  static {
    declareBuiltIn(this)
  }

  /** A subclass calls `applyOptions` once its fields exist. */
  constructor() {
    super()
    if (this[ON_PROCESS] !== Node2D.prototype[ON_PROCESS]) setInternalProcess(this[RECORD], PROCESS)
  }

  [ON_ENTER_TREE](): void {}

  [ON_EXIT_TREE](): void {}

  [ON_FREE](): void {}

  override [ON_NOTIFICATION](what: number): void {
    if (what === NOTIFICATION.ENTER_TREE) callScript(this[ON_ENTER_TREE], this, undefined)
    else if (what === NOTIFICATION.EXIT_TREE) callScript(this[ON_EXIT_TREE], this, undefined)
    else if (what === NOTIFICATION.PREDELETE) callScript(this[ON_FREE], this, undefined)
  }
}

/** Returns the node, or throws `NODE_FREED`. */
export function checkAlive<T extends Node>(node: T): T {
  if (!(node instanceof Node)) throw invalid('The node', 'a Node', node)
  alive(node[RECORD])
  return node
}

/** Has the node's `ON_DRAW` run once, before the next frame that it is in is drawn. Inside that hook it does nothing. */
export function queueRedraw(node: Node2D): void {
  requestRedraw(checkAlive(node)[RECORD])
}

/** An error to throw, whose message is the node's path and then `problem`, as in `'has no map. Set one first.'`. */
export function errorAt(node: Node, code: ErrorCode, problem: string): EngineError {
  return nodeError(node[RECORD], code, problem)
}
