import { requestRedraw } from '../scene/node-events.ts'
import type { Node } from '../scene/node.ts'
import { CORE, RECORD } from '../scene/symbols.ts'

/** For a node that follows the view, since a redraw comes after every camera has moved. Returns what ends it. */
export function redrawEachFrame(node: Node): () => void {
  return node.tree[CORE].hooks.add('beforeDraw', () => node.isInsideTree && requestRedraw(node[RECORD]))
}
