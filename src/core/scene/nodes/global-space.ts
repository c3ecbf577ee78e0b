// A node's place in its layer, as of this moment. The kernel climbs the ancestors, and does the sums that need no angle.
import { directCalls, ITEM, TOP_LEVEL, views } from '../../kernel/index.ts'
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

export function globalPositionOf(node: Node): Vector2 {
  calls.computeGlobalPosition(slotOf(node))
  const { point } = rows
  return new Vector(point[0], point[1])
}

/** The position that would put a node at a global point. */
export function positionAt(node: Node, x: number, y: number): Vector2 {
  if (!calls.computePositionAt(slotOf(node), x, y)) refuseFlatParent(node)
  const { point } = rows
  return new Vector(point[0], point[1])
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
  if (!calls.computeHeadingAt(slotOf(node), angle)) refuseFlatParent(node)
  const { point } = rows
  return atan2(point[1], point[0])
}
