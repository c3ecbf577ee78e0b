import { checkNumber } from '../../checks.ts'
import { CLIPS, kernel, REORDERED, RESTYLED, views } from '../../kernel/index.ts'
import { Rect2, type Vector2Like } from '../../math/index.ts'
import { records } from '../tree/slot-table.ts'
import { globalTransformOf } from './global-space.ts'
import { setDrawFlag } from './item-rows.ts'
import type { Node2D } from './node2d.ts'
import { alive, type NodeRecord } from './record.ts'
import { RECORD } from './symbols.ts'

/** In each node's own space. */
export const clipRects: WeakMap<NodeRecord, Rect2> = /* @__PURE__ */ new WeakMap()

export function clipRectOf(node: Node2D): Rect2 | null {
  return clipRects.get(alive(node[RECORD])) ?? null
}

/** Changing one rectangle for another costs the kernel nothing. */
export function setClipRect(node: Node2D, rect: Rect2 | null): void {
  const record = alive(node[RECORD])
  if (rect === null) {
    clipRects.delete(record)
  } else {
    const { x, y, width, height } = rect ?? {}
    checkNumber("clipRect's position", x + y)
    clipRects.set(
      record,
      new Rect2(x, y, checkNumber("clipRect's width", width, 0), checkNumber("clipRect's height", height, 0)),
    )
  }
  setDrawFlag(node, CLIPS, rect !== null, RESTYLED | REORDERED)
}

/** Whether a clip rectangle, the node's own or one above it, hides a point of its layer. Call after `settleCanvas`. */
export function isClippedAt({ slot }: NodeRecord, point: Vector2Like): boolean {
  for (let scope = views.scopeOf[slot]; scope !== 0; scope = kernel.outerScope(scope)) {
    const rect = clipRects.get(records[scope]!)
    if (!rect) continue
    const transform = globalTransformOf(scope)
    if (!Number.isFinite(1 / transform.determinant) || !rect.hasPoint(transform.applyInverse(point))) return true
  }
  return false
}
