import type { EngineError } from '../../core/errors.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { Node } from '../../core/scene/nodes/node.ts'
import { nodeError } from '../../core/scene/nodes/record.ts'
import { RECORD } from '../../core/scene/nodes/symbols.ts'

declare module '../../core/errors.ts' {
  interface ErrorCodes {
    /** A named layer cannot be freed, removed or given another parent. */
    LAYER_IS_FIXED: true
  }
}

function refusal(node: Node): EngineError {
  return nodeError(node[RECORD], 'LAYER_IS_FIXED', 'lasts as long as the game. Use clear() or visible on a layer.')
}

/** A node that stays where the table of layers put it, so that a look-up always finds it. */
export class FixedNode extends Node {
  static {
    declareBuiltIn(this)
  }

  override free(): void {
    throw refusal(this)
  }

  override queueFree(): void {
    throw refusal(this)
  }

  override reparent(_parent: Node): void {
    throw refusal(this)
  }

  override remove<T extends Node>(child: T): T {
    if (child instanceof FixedNode) throw refusal(child)
    return super.remove(child)
  }
}
