// What a search for many overlaps needs to know of a hitbox's piece, in one row. The records lie far apart in memory,
// and fetching them would cost more than all the rest.
import { roomFor } from '../../core/collections'
import { F64, newF64, resize, toReal } from '../../target'
import { EPSILON, HITBOX_KIND } from './abi'
import { bounds, REACH_X, REACH_Y, ROW, X, Y } from './grid'
import { Piece } from './records'
import { NORMAL, VERTEX, vertices } from './vertices'

// A row has the length of one in `bounds`. The first three are its collider's.
export const LABEL_SERIAL = 0
export const LABEL_SLOT = 1
export const LABEL_ID = 2
/** For a piece that is its bounds with the corners rounded off, as a circle or an upright box is, that radius. Else -1. */
export const LABEL_ROUNDING = 3

export let labels: F64 = newF64(0)

/** Call as a piece is filed. */
export function label(piece: Piece): void {
  const at = piece.id * ROW
  if (at >= labels.length) labels = resize(labels, roomFor(piece.id) * ROW)
  const collider = piece.collider
  labels[at + LABEL_SERIAL] = collider.serial
  labels[at + LABEL_SLOT] = toReal(collider.slot)
  labels[at + LABEL_ID] = toReal(collider.id)
  labels[at + LABEL_ROUNDING] = collider.kind & HITBOX_KIND && isUpright(piece) ? piece.radius : -1.0
}

function isUpright(piece: Piece): bool {
  if (piece.count === 1) return true
  for (let at = piece.at + NORMAL; at < piece.at + piece.count * VERTEX; at += VERTEX) {
    if (vertices[at] !== 0.0 && vertices[at + 1] !== 0.0) return false
  }
  return piece.count <= 4
}

/** Whether the pieces in two rows touch, both of which have a rounding. */
export function roundedBoundsTouch(a: i32, b: i32): bool {
  const boxes = bounds
  const radius = labels[a + LABEL_ROUNDING] + labels[b + LABEL_ROUNDING]
  const x = Math.abs(boxes[a + X] - boxes[b + X]) - boxes[a + REACH_X] - boxes[b + REACH_X] + radius
  const y = Math.abs(boxes[a + Y] - boxes[b + Y]) - boxes[a + REACH_Y] - boxes[b + REACH_Y] + radius
  // Twice the positive parts, with no branch.
  const gapX = x + Math.abs(x)
  const gapY = y + Math.abs(y)
  return gapX * gapX + gapY * gapY < 4.0 * (radius + EPSILON) * (radius + EPSILON)
}
