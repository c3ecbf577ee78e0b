// Where nodes lie on the screen. Unlike a game's own picking, this sees every node that draws, listening or not.
import { kernel, QUAD_WORDS, viewOf, views } from '../../core/kernel/index.ts'
import { Rect2, type Vector2, type Vector2Like } from '../../core/math/index.ts'
import { rectFromEdges } from '../../core/math/rect2.ts'
import { settleCanvas } from '../../core/scene/frame/frame.ts'
import { isClippedAt } from '../../core/scene/nodes/clip.ts'
import type { Node } from '../../core/scene/nodes/node.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import { CORE, RECORD } from '../../core/scene/nodes/symbols.ts'
import { contain } from '../../core/scene/scripts/script-calls.ts'
import type { SceneTree } from '../../core/scene/tree/scene-tree.ts'
import { records } from '../../core/scene/tree/slot-table.ts'
import { layersOf } from '../../graphics/draw-lists/draw-layer.ts'

/** The nodes that draw at a point of the screen, topmost first. */
export function nodesDrawnAt(tree: SceneTree, screen: Vector2Like): Node[] {
  contain(settleCanvas, tree[CORE])
  const found = new Set<Node>()
  for (const { id, style } of layersOf(tree.root).reverse()) {
    const toScreen = style.toScreen(tree.root.canvasTransform)
    if (!style.isVisible() || !Number.isFinite(1 / toScreen.determinant)) continue
    const point = toScreen.applyInverse(screen)
    kernel.resizeBatch(0)
    kernel.pick(id, point.x, point.y, tree.root.camera?.visibilityMask ?? -1)
    for (const slot of viewOf(Int32Array, kernel.batchSlots()).subarray(0, kernel.batchLength())) {
      if (!isClippedAt(records[slot]!, point)) found.add(records[slot]!.node)
    }
  }
  return [...found]
}

/** A node's origin and the corners of its box, if it has one, in screen coordinates. Null if it is not on the screen. */
export function outlineOf(node: Node): { origin: Vector2; corners: Vector2[] } | null {
  if (!(node instanceof Node2D)) return null
  const { root } = node.tree
  const id = kernel.shownLayerOf(node[RECORD].slot, -1)
  const layer = layersOf(root).find((other) => other.id === id)
  if (!layer) return null
  const toScreen = layer.style.toScreen(root.canvasTransform).mul(node.globalTransform)
  const box = boxOf(node)
  const corners = box
    ? [box, { x: box.right, y: box.y }, { x: box.right, y: box.bottom }, { x: box.x, y: box.bottom }]
    : []
  return { origin: toScreen.origin, corners: corners.map((corner) => toScreen.apply(corner)) }
}

/** The node's own rectangle if it offers one, and otherwise the bounds of its quads. */
function boxOf(node: Node2D & { getRect?: () => unknown }): Rect2 | null {
  const own = typeof node.getRect === 'function' && node.getRect()
  if (own instanceof Rect2) return own
  const { slot } = node[RECORD]
  const { quadRects, quadStart, quadCount } = views
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
  for (let at = quadStart[slot] * QUAD_WORDS, end = at + quadCount[slot] * QUAD_WORDS; at < end; at += QUAD_WORDS) {
    const [x, y, width, height] = [quadRects[at], quadRects[at + 1], quadRects[at + 2], quadRects[at + 3]]
    left = Math.min(left, x, x + width)
    right = Math.max(right, x, x + width)
    top = Math.min(top, y, y + height)
    bottom = Math.max(bottom, y, y + height)
  }
  return left <= right ? rectFromEdges(left, top, right, bottom) : null
}
