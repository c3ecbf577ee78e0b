// A node's place in its layer, as of this moment. The kernel climbs the ancestors, and does the sums that need no angle.
import { AT_ORIGIN, directCalls, ITEM, TOP_LEVEL, views } from '../../kernel/index.ts'
import { Transform2D, Vector2 } from '../../math/index.ts'
import { atan2, tame, wrapAngle } from '../../math/portable.ts'
import { singularError } from '../../math/transform2d.ts'
import { hasDrawFlag, liveSlot, readPose, ROTATION } from './item-rows.ts'
import type { Node } from './node.ts'
import type { NodeRecord } from './record.ts'
import { RECORD } from './symbols.ts'

// Never exported, as item-rows.ts explains.
const rows = views
const calls = directCalls
const Vector = Vector2
const slotOf = liveSlot

/** Computes a slot's current global transform into the kernel's `matrix`, which the next call overwrites. */
export function globalMatrix(slot: number): Float64Array {
  calls.computeGlobal(slot)
  return rows.matrix
}

export function globalTransformOf(slot: number): Transform2D {
  const matrix = globalMatrix(slot)
  return new Transform2D(matrix[0], matrix[1], matrix[2], matrix[3], matrix[4], matrix[5])
}

/** The space that a live node's position would be in under `parent`. */
export function spaceUnder(parent: NodeRecord | null, node: Node): Transform2D {
  const inherits = parent && rows.drawFlags[parent.slot] & ITEM && !hasDrawFlag(node, TOP_LEVEL)
  return inherits ? globalTransformOf(parent.slot) : Transform2D.IDENTITY
}

function refuseFlatParent(node: Node): never {
  throw singularError(spaceUnder(node[RECORD].parent, node))
}

const wasAtOrigin = (slot: number): number => rows.flags[slot] & AT_ORIGIN

/** Where `position` has a slot's global position. Most crowds have only parents at the origin, so it is their own row. */
function findGlobalPosition(item: number): number {
  for (let slot = item; (slot = rows.parent[slot]);)
    if (!wasAtOrigin(slot) || rows.dirty[slot]) return calls.computeGlobalPosition(item)
  return item * 2
}

/** Adding zero turns -0 into 0, as a `Transform2D` does. */
const coordinateAt = (at: number): number => rows.position[at] + 0
const pointAt = (at: number): Vector2 => new Vector(coordinateAt(at), coordinateAt(at + 1))

export function globalPositionOf(node: Node): Vector2 {
  return pointAt(findGlobalPosition(slotOf(node)))
}

/** The position that would put a node at a global point. */
export function positionAt(node: Node, x: number, y: number): Vector2 {
  const at = calls.computePositionAt(slotOf(node), x, y)
  if (at < 0) refuseFlatParent(node)
  return pointAt(at)
}

/** `globalPositionOf`, with nothing allocated. */
export function readGlobalPosition(node: Node, into: { x: number; y: number }): void {
  const at = findGlobalPosition(slotOf(node))
  into.x = coordinateAt(at)
  into.y = coordinateAt(at + 1)
}

/** Turns a global point into the position that would put a node there. Returns false under a flattened parent. */
export function convertToPosition(node: Node, point: { x: number; y: number }): boolean {
  const at = calls.computePositionAt(slotOf(node), point.x, point.y)
  if (at < 0) return false
  point.x = coordinateAt(at)
  point.y = coordinateAt(at + 1)
  return true
}

export function globalRotationOf(node: Node): number {
  const inherited = calls.inheritedRotation(slotOf(node))
  if (Number.isNaN(inherited)) return globalTransformOf(slotOf(node)).rotation
  return wrapAngle(inherited + tame(readPose(node, ROTATION)))
}

/** The rotation that would give a node's x axis a global angle. */
export function rotationAt(node: Node, angle: number): number {
  const inherited = calls.inheritedRotation(slotOf(node))
  return Number.isNaN(inherited) ? rotationThroughSpace(node, angle) : wrapAngle(tame(angle) - inherited)
}

/** As `rotationAt`, under any parent. It rounds differently, and the recordings of `lookAt` hold its digits. */
export function rotationThroughSpace(node: Node, angle: number): number {
  const at = calls.computeHeadingAt(slotOf(node), angle)
  if (at < 0) refuseFlatParent(node)
  return atan2(rows.position[at + 1], rows.position[at])
}
