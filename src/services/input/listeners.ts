// Maps what is under a pointer to the nodes that have pointer signals connected.
import { ITEM, views } from '../../core/kernel/index.ts'
import type { Vector2, Vector2Like } from '../../core/math/index.ts'
import { canProcess } from '../../core/scene/frame/process-settings.ts'
import { HIT_AREA_GROUP, hitAreaOf, POINTER_GROUP, pointerSignals } from '../../core/scene/nodes/pointer-signals.ts'
import type { NodeRecord } from '../../core/scene/nodes/record.ts'
import type { TreeCore } from '../../core/scene/tree/tree-core.ts'
import { type PickHit, hitsAt, pointInNode, type Route } from './picking.ts'

function listens(record: NodeRecord): boolean {
  for (const signal of pointerSignals.get(record)?.values() ?? []) if (signal.connectionCount > 0) return true
  return false
}

/** The nodes whose `hitArea` holds a point of a layer. */
export function inHitArea(core: TreeCore, global: Vector2): NodeRecord[] {
  return core.groups.records(HIT_AREA_GROUP).filter((record) => {
    const local = pointInNode(record, global)
    return local && hitAreaOf(record)?.hasPoint(local)
  })
}

/** The nearest listening node at or above a hit, if it runs and no hit area on the way leaves the point out. */
export function listenerFor({ record, claimed }: PickHit): NodeRecord | null {
  for (let at: NodeRecord | null = record; at && views.drawFlags[at.slot] & ITEM; at = at.parent) {
    if (hitAreaOf(at) && !claimed.has(at)) break
    if (listens(at)) return canProcess(at) ? at : null
  }
  return null
}

/** The running nodes that listen at a point of the screen, topmost first, each with the way to it. */
export function* listenersAt(core: TreeCore, screen: Vector2Like): Generator<[NodeRecord, Route], void> {
  if (core.groups.count(POINTER_GROUP) === 0) return
  const found = new Set<NodeRecord>()
  for (const hit of hitsAt(core, screen, { claim: (global) => new Set(inHitArea(core, global)) })) {
    const listener = listenerFor(hit)
    if (!listener || found.has(listener)) continue
    found.add(listener)
    yield [listener, hit.route]
  }
}
