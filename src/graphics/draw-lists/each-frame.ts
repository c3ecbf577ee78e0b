import { requestRedraw } from '../../core/scene/nodes/node-events.ts'
import type { Node } from '../../core/scene/nodes/node.ts'
import { CORE, RECORD } from '../../core/scene/nodes/symbols.ts'

/** For a node that follows the view, since a redraw comes after every camera has moved. Returns what ends it. */
export function redrawEachFrame(node: Node): () => void {
  return node.tree[CORE].hooks.add('beforeDraw', () => node.isInsideTree && requestRedraw(node[RECORD]))
}
