// Every hitbox's data, a row for each id. Row 0 holds the shape that a query asks about.
import { roomFor } from '../collections'
import { F64, I32, newF64, newI32, resize } from '../target'

// `shapes`: in global terms, a parallelogram given by its centre and two half sides, or else a circle.
export const X = 0
export const Y = 1
/** Half the width and height of the bounds. */
export const REACH_X = 2
export const REACH_Y = 3
export const RADIUS = 4
export const UX = 5
export const UY = 6
export const VX = 7
export const VY = 8
/** Rises with each hitbox made, and is renewed when one drops out. It orders results, and tells two stays apart. */
export const SERIAL = 9
// The shape in its node's space.
export const OFFSET_X = 10
export const OFFSET_Y = 11
export const HALF_WIDTH = 12
export const HALF_HEIGHT = 13
export const OWN_RADIUS = 14
/** A row's length in `shapes`, as a shift. */
export const SHAPE = 4

// `links`
export const NODE = 0
export const NEXT_ON_NODE = 1
export const LAYER = 2
/** The layers that it reports overlaps with: 0 while nothing listens. */
export const WATCHED_LAYERS = 3
export const ENABLED = 4
/** It is listed to be placed again. */
export const STALE = 5
/** The grid that it is in, or 0. */
export const GRID = 6
export const MEMBER = 7
export const CELL = 8
export const NEXT_IN_BUCKET = 9
export const PREVIOUS_IN_BUCKET = 10
/** A row's length in `links`. */
export const LINK = 11

export let shapes: F64 = newF64(1 << SHAPE)
export let links: I32 = newI32(LINK)
export let rowCount: i32 = 1

export function addRow(): i32 {
  if (rowCount * LINK === links.length) {
    shapes = resize(shapes, roomFor(rowCount) << SHAPE)
    links = resize(links, roomFor(rowCount) * LINK)
  }
  return rowCount++
}
