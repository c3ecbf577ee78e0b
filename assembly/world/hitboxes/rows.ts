// Every hitbox's data, a row for each id. Row 0 holds the shape that a query asks about. A search reads `spots` at
// random, so those rows are small enough for a crowd's to stay in the cache.
import { roomFor } from '../../core/collections'
import { F64, I32, newF64, newI32, resize } from '../../target'

// `bounds`: the global centre, half the width and height, and the centre less the node's origin.
export const X = 0
export const Y = 1
export const REACH_X = 2
export const REACH_Y = 3
export const ARM_X = 4
export const ARM_Y = 5
/** A circle's global radius, or the kind of box. */
export const RADIUS = 6
/** Rises with each hitbox made, and is renewed when one drops out. It orders results, and tells two stays apart. */
export const SERIAL = 7

// `shapes`: a box as a global parallelogram, by its two half sides, and then any shape in its node's space.
export const UX = 0
export const UY = 1
export const VX = 2
export const VY = 3
export const OFFSET_X = 4
export const OFFSET_Y = 5
/** Or a circle's radius. */
export const HALF_WIDTH = 6
/** Negative for a circle. */
export const HALF_HEIGHT = 7

// `links`
export const NODE = 0
export const NEXT_ON_NODE = 1
/** The marks of the changes for which it is listed to be placed again. */
export const STALE = 2
/** The grid that it is in, or 0. */
export const GRID = 3
export const MEMBER = 4

/** A row's length in each of those three, as a shift. */
export const ROW = 3

// `spots`: the centre in steps of its grid, and the neighbours in its bucket.
export const STEP_X = 0
export const STEP_Y = 1
export const NEXT_IN_BUCKET = 2
/** For the first in a bucket, the complement of the bucket's index. */
export const PREVIOUS_IN_BUCKET = 3
export const SPOT = 4

// `filters`
export const LAYER = 0
/** The layers that it reports overlaps with: 0 while nothing listens. */
export const WATCHED_LAYERS = 1
export const ENABLED = 2
export const FILTER = 3

export let bounds: F64 = newF64(1 << ROW)
export let shapes: F64 = newF64(1 << ROW)
export let links: I32 = newI32(1 << ROW)
export let spots: I32 = newI32(SPOT)
export let filters: I32 = newI32(FILTER)
export let rowCount: i32 = 1

export function addRow(): i32 {
  if (rowCount << ROW === links.length) {
    const rows = roomFor(rowCount)
    bounds = resize(bounds, rows << ROW)
    shapes = resize(shapes, rows << ROW)
    links = resize(links, rows << ROW)
    spots = resize(spots, rows * SPOT)
    filters = resize(filters, rows * FILTER)
  }
  return rowCount++
}
