import type { EngineError } from '../errors.ts'
import { declareBuiltIn } from '../properties/table.ts'
import { Node } from '../scene/node.ts'
import { nodeError } from '../scene/record.ts'
import { RECORD } from '../scene/symbols.ts'

declare module '../errors.ts' {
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
