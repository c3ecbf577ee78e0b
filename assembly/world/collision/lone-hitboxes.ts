// Most hitboxes are one piece, and their node's only collider. A crowd of them moves in every step, and waiting for
// their records would be most of what that costs, so what a move reads is kept here, by slot.
import * as columns from '../../core/columns'
import { F64, I32, newF64, newI32, resize } from '../../target'
import { HITBOX_KIND } from './abi'
import { Grid } from './grid'
import { colliderOf, Piece } from './records'

/** The ids of the piece, or 0, and of its collider. */
let ids: I32 = newI32(0)
/** The piece's centre, from the node's origin. */
let centers: F64 = newF64(0)
const grids: (Grid | null)[] = []

/** Call as a piece is filed, if its collider is the only one on its node. */
export function noteLonePiece(piece: Piece): void {
  const collider = piece.collider
  const slot = collider.slot
  if (!(collider.kind & HITBOX_KIND) || piece.next !== null || piece.previous !== null) return
  if (slot * 2 >= ids.length) {
    ids = resize(ids, columns.capacity * 2)
    centers = resize(centers, ids.length)
  }
  while (grids.length <= slot) grids.push(null)
  ids[slot * 2] = piece.id
  ids[slot * 2 + 1] = collider.id
  centers[slot * 2] = piece.centerX
  centers[slot * 2 + 1] = piece.centerY
  grids[slot] = piece.grid
}

/** Call as a node gets a collider or a piece, and as one of its pieces leaves the index. */
export function forgetLonePiece(slot: i32): void {
  if (slot * 2 < ids.length) ids[slot * 2] = 0
}

export function hasLonePiece(slot: i32): bool {
  return slot * 2 < ids.length && ids[slot * 2] !== 0
}

/** Gives a node's lone hitbox a new origin. */
export function moveLonePiece(slot: i32, x: f64, y: f64): void {
  const collider = colliderOf(ids[slot * 2 + 1])
  collider.x = x
  collider.y = y
  grids[slot]!.move(ids[slot * 2], x + centers[slot * 2], y + centers[slot * 2 + 1])
}
