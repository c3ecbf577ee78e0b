// Passes pieces, lists and contacts to the kernel's collision world, and back.
import { kernel, viewOf, views } from '../../core/kernel/index.ts'
import { Vector2 } from '../../core/math/index.ts'
import type { Node2D } from '../../core/scene/nodes/node2d.ts'
import { scripts } from '../../core/scene/tree/slot-table.ts'
import { CONTACT_NODE, CONTACT_NORMAL, CONTACT_POINT, CONTACT_SHAPE } from '../../generated/world/collision/abi.ts'
import { ENDLESS, ONE_WAY, PIECE_FLAGS, PIECE_POINTS } from '../../generated/world/collision/abi.ts'
import { PIECE_RADIUS, PIECE_SERIAL, PIECE_UP } from '../../generated/world/collision/abi.ts'
import { collisionKernel } from '../../generated/world/collision/part.ts'
import { DEFAULT_ONE_WAY_MARGIN, type Outline } from './outline.ts'

/** A place on something's surface. Everything is global. */
export interface Contact {
  /** The body, area or tile map, or a hitbox's node. */
  readonly collider: Node2D
  /** Its `CollisionShape2D` or `CollisionPolygon2D`, or null for a tile map or a hitbox. */
  readonly shape: Node2D | null
  /** The point on its surface. */
  readonly position: Vector2
  /** The unit normal of that surface. */
  readonly normal: Vector2
}

/** A piece as it lies in the world, from its collider's origin. */
export interface PlacedOutline extends Outline {
  /** Tells it from a later piece with the same id. */
  readonly serial: number
  /** The unit direction from which alone it stops things. */
  readonly oneWay: Vector2 | null
}

/** The kernel's list of numbers, with room for this many. It lasts until the next kernel call. */
export const collisionWords = (count = 0): Float64Array => viewOf(Float64Array, collisionKernel().collisionWords(count))

export function writeBatch(numbers: ArrayLike<number>): void {
  kernel.resizeBatch(numbers.length)
  if (numbers.length > 0) viewOf(Int32Array, kernel.batchSlots()).set(numbers)
}

/** A copy. */
export function readBatch(): ArrayLike<number> & Iterable<number> {
  const length = kernel.batchLength()
  return length === 0 ? [] : viewOf(Int32Array, kernel.batchSlots()).slice(0, length)
}

/** Returns the piece's id. The outline is in the space of `shapeSlot`, or with 0 in that of the collider's node. */
export function addPiece(
  collider: number,
  { points, radius, isBoundary }: Outline,
  flags = 0,
  shapeSlot = 0,
  oneWayMargin = DEFAULT_ONE_WAY_MARGIN,
): number {
  const words = collisionWords(points.length)
  for (let i = 0; i < points.length; i++) words[i] = points[i]
  const allFlags = isBoundary ? flags | ENDLESS : flags
  return collisionKernel().addPiece(collider, shapeSlot, points.length / 2, radius, allFlags, oneWayMargin)
}

export const POINT: readonly Outline[] = [{ points: [0, 0], radius: 0 }]

let probe = 0

/** Returns the kernel's id for the shape that the next query asks about. The query empties it. */
export function aimProbe(outlines: readonly Outline[], x: number, y: number, rotation = 0): number {
  probe ||= collisionKernel().createCollider(0)
  for (const outline of outlines) addPiece(probe, outline)
  collisionKernel().aimProbe(probe, x, y, rotation)
  return probe
}

/** It has no points while it is scaled to nothing. */
export function readPiece(id: number): PlacedOutline {
  const count = collisionKernel().readPiece(id)
  const words = collisionWords()
  return {
    serial: words[PIECE_SERIAL],
    points: Array.from(words.subarray(PIECE_POINTS, PIECE_POINTS + count * 2)),
    radius: words[PIECE_RADIUS],
    isBoundary: (words[PIECE_FLAGS] & ENDLESS) !== 0,
    oneWay: words[PIECE_FLAGS] & ONE_WAY ? new Vector2(words[PIECE_UP], words[PIECE_UP + 1]) : null,
  }
}

/** A pair of the kernel's `argument`. Adding 0 makes a negative zero plain. */
export const readVector = (at: number): Vector2 => new Vector2(views.argument[at] + 0, views.argument[at + 1] + 0)

/** The contact that the last kernel call has described. */
export function readContact(): Contact {
  return {
    collider: scripts[views.argument[CONTACT_NODE]] as Node2D,
    shape: (scripts[views.argument[CONTACT_SHAPE]] as Node2D | undefined) ?? null,
    position: readVector(CONTACT_POINT),
    normal: readVector(CONTACT_NORMAL),
  }
}
