// What is under a point of the screen. The kernel searches and orders; this file maps its finds to listening nodes.
import { type DrawLayer, layersOf } from '../canvas/draw-layer.ts'
import { ITEM, kernel, viewOf, views } from '../kernel/index.ts'
import type { Transform2D, Vector2, Vector2Like } from '../math/index.ts'
import { isClippedAt } from '../scene/clip.ts'
import { settleCanvas } from '../scene/frame.ts'
import { globalTransformOf } from '../scene/item-rows.ts'
import { HIT_AREA_GROUP, hitAreas, POINTER_GROUP, pointerSignals } from '../scene/pointer-signals.ts'
import { canProcess } from '../scene/process-settings.ts'
import type { NodeRecord } from '../scene/record.ts'
import { contain } from '../scene/script-calls.ts'
import { records } from '../scene/slot-table.ts'
import type { TreeCore } from '../scene/tree-core.ts'

const cameraMask = ({ tree }: TreeCore): number => tree.root.camera?.visibilityMask ?? -1

/** Null if a scale of zero has flattened the space. */
function unproject(transform: Transform2D, point: Vector2Like): Vector2 | null {
  return Number.isFinite(1 / transform.determinant) ? transform.applyInverse(point) : null
}

function pointInLayer({ tree }: TreeCore, { style }: DrawLayer, screen: Vector2Like): Vector2 | null {
  return style.isVisible() ? unproject(style.toScreen(tree.root.canvasTransform), screen) : null
}

function pointInNode({ slot }: NodeRecord, global: Vector2): Vector2 | null {
  return unproject(globalTransformOf(slot), global)
}

/** A screen point in a node's layer and in its own space as of the last `settleCanvas`, or null if it is out of reach. */
export function locate(record: NodeRecord, screen: Vector2Like): { global: Vector2; local: Vector2 } | null {
  if (!canProcess(record)) return null
  const core = record.core!
  const id = kernel.shownLayerOf(record.slot, cameraMask(core))
  const layer = layersOf(core.tree.root).find((other) => other.id === id)
  const global = layer && pointInLayer(core, layer, screen)
  const local = global && pointInNode(record, global)
  return local ? { global, local } : null
}

function listens(record: NodeRecord): boolean {
  for (const signal of pointerSignals.get(record)?.values() ?? []) if (signal.connectionCount > 0) return true
  return false
}

/** The nearest listening node at or above a hit, unless the hit area of one on the way leaves the point out. */
function listenerFor(hit: NodeRecord, inArea: ReadonlySet<NodeRecord>): NodeRecord | null {
  for (let at: NodeRecord | null = hit; at && views.look[at.slot] & ITEM; at = at.parent) {
    if (hitAreas.get(at) && !inArea.has(at)) break
    if (listens(at)) return at
  }
  return null
}

/** The running nodes that listen at a point of the screen, topmost first. */
export function listenersAt(core: TreeCore, screen: Vector2Like): NodeRecord[] {
  if (core.groups.count(POINTER_GROUP) === 0) return []
  contain(settleCanvas, core)
  const found = new Set<NodeRecord>()
  for (const layer of layersOf(core.tree.root).reverse()) {
    const global = pointInLayer(core, layer, screen)
    if (!global) continue
    const inArea = new Set<NodeRecord>()
    for (const record of core.groups.records(HIT_AREA_GROUP)) {
      const local = pointInNode(record, global)
      if (local && hitAreas.get(record)?.hasPoint(local)) inArea.add(record)
    }
    kernel.resizeBatch(inArea.size)
    viewOf(Int32Array, kernel.batchSlots()).set([...inArea].map(({ slot }) => slot))
    kernel.pick(layer.id, global.x, global.y, cameraMask(core))
    for (const slot of viewOf(Int32Array, kernel.batchSlots()).subarray(0, kernel.batchLength())) {
      const hit = records[slot]!
      const listener = !isClippedAt(hit, global) && listenerFor(hit, inArea)
      if (listener && canProcess(listener)) found.add(listener)
    }
  }
  return [...found]
}
