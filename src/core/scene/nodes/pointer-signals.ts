// A node's side of picking. The input feature finds these nodes by their groups, and emits the signals.
import { invalid } from '../../checks.ts'
import type { Vector2 } from '../../math/index.ts'
import { Signal } from '../scripts/signal.ts'
import { joinGroup, setInGroup } from '../tree/groups.ts'
import { alive, type NodeRecord } from './record.ts'
import { HOLDS_POINTER } from './symbols.ts'

/** What a node's pointer signals carry. */
export interface PointerInfo {
  /** 0 for the mouse or a pen, and from 1 for fingers. */
  readonly pointer: number
  /** The button that went down or up: 0 for the left one or a finger, 1 for the middle, 2 for the right. Otherwise 0. */
  readonly button: number
  /** Where the pointer is on the screen. */
  readonly screen: Vector2
  /** Where it is in the node's layer: the space of `globalPosition`. */
  readonly global: Vector2
  /** Where it is in the node's own space. */
  readonly local: Vector2
}

/** A shape in a node's own space, such as a `Rect2`. */
export interface HitArea {
  hasPoint(point: Vector2): boolean
}

export type PointerSignal = Signal<[info: PointerInfo]>
export type PointerSignalName = 'down' | 'up' | 'moved' | 'entered' | 'exited' | 'canceled' | 'clicked'

export const POINTER_GROUP: unique symbol = Symbol('pointer')
export const HIT_AREA_GROUP: unique symbol = Symbol('hitArea')

export const pointerSignals = /* @__PURE__ */ new WeakMap<NodeRecord, Map<PointerSignalName, PointerSignal>>()
export const hitAreas = /* @__PURE__ */ new WeakMap<NodeRecord, HitArea | null>()

/** Where pointers hit a node, if not on what it draws. A node's own shape counts once it has pointer signals. */
export function hitAreaOf(record: NodeRecord): HitArea | null {
  const area = hitAreas.get(record)
  const node = record.node as { [HOLDS_POINTER]?(point: Vector2): boolean }
  if (area || !node[HOLDS_POINTER] || !pointerSignals.has(record)) return area ?? null
  return { hasPoint: (point) => node[HOLDS_POINTER]!(point) }
}

/** One of a node's pointer signals, made on first use. */
export function pointerSignalOf(record: NodeRecord, name: PointerSignalName): PointerSignal {
  joinGroup(alive(record), POINTER_GROUP)
  let signals = pointerSignals.get(record)
  if (!signals) pointerSignals.set(record, (signals = new Map()))
  if (HOLDS_POINTER in record.node) joinGroup(record, HIT_AREA_GROUP)
  if (!signals.has(name)) signals.set(name, new Signal(record.node))
  return signals.get(name)!
}

export function setHitArea(record: NodeRecord, area: HitArea | null): void {
  if (area !== null && typeof area?.hasPoint !== 'function') throw invalid('hitArea', 'a shape with hasPoint', area)
  hitAreas.set(alive(record), area)
  setInGroup(record, HIT_AREA_GROUP, hitAreaOf(record) !== null)
}
