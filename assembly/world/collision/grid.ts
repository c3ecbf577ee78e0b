// The index. A world has a hashed grid for each mix of kind, layers and class of size, so a search never meets a crowd
// that it does not ask about, and a piece is in one cell whatever its size: the one that holds its centre.
import { IntList, roomFor } from '../../core/collections'
import { F64, I32, lowBits, newF64, newI32, resize, toReal } from '../../target'

// `bounds`, by piece: the global centre, and half the width and height. Row 0 holds the box that a query asks about.
export const X = 0
export const Y = 1
export const REACH_X = 2
export const REACH_Y = 3
// `spots`, by piece: the centre in steps of its grid, and the neighbours in its bucket. A search reads these at random,
// so they are small enough for a crowd's to stay in the cache.
export const STEP_X = 0
export const STEP_Y = 1
export const NEXT_IN_BUCKET = 2
/** For the first in a bucket, the complement of the bucket's index. */
const PREVIOUS_IN_BUCKET = 3
/** The length of a row in both. */
export const ROW = 4

/** A cell's side in steps, as a shift. Steps are integers that wrap, so the world needs no bounds. */
export const CELL_SHIFT = 8
export const CELL_STEPS = 1 << CELL_SHIFT
const INTEGERS = 4294967296.0
const MOST_EXACT_STEPS = 1.0e15
const HASHED_CELLS = 0x7fff
const ROW_STRIDE = 40503
/** A cell's side, in reaches of the largest piece that its grid takes. */
const CELL_REACHES = 4.0
const LEAST_REACH = 2.0

export let bounds: F64 = newF64(ROW)
export let spots: I32 = newI32(ROW)
/** By piece, its place among its grid's members. */
let places: I32 = newI32(1)

/** Makes room for a piece's rows. */
export function coverPiece(id: i32): void {
  if (id < places.length) return
  places = resize(places, roomFor(id))
  bounds = resize(bounds, places.length * ROW)
  spots = resize(spots, places.length * ROW)
}

/** A whole number as an integer. */
export function wrap(whole: f64): i32 {
  return lowBits(Math.abs(whole) < MOST_EXACT_STEPS ? whole : whole - Math.floor(whole / INTEGERS) * INTEGERS)
}

export class Grid {
  // What all its members have in common. Only those that watch are told apart by their masks.
  kind: i32 = 0
  layer: i32 = 0
  watchedKinds: i32 = 0
  watchedLayers: i32 = 0
  /** A power of two that no member reaches past. */
  reach: f64 = 0.0

  /** The farthest that any member has reached. */
  widest: f64 = 0.0
  stepsPerPixel: f64 = 0.0
  /** An empty grid is free for any use. */
  readonly members: IntList = new IntList()
  /** The first piece in each bucket. The length is a power of two. */
  buckets: I32 = newI32(16)
  /** How many members have changed, while overlaps are being found. */
  changedCount: i32 = 0

  fits(reach: f64): bool {
    return reach <= this.reach && (reach * 2.0 > this.reach || this.reach === LEAST_REACH)
  }

  /** Makes an empty grid the one for pieces of this reach. */
  fitTo(reach: f64): void {
    this.widest = 0.0
    this.reach = LEAST_REACH
    while (this.reach < reach) this.reach *= 2.0
    this.stepsPerPixel = toReal(CELL_STEPS) / (this.reach * CELL_REACHES)
  }

  /** The bucket of the cell that holds a point, given in steps. */
  @inline bucketAt(x: i32, y: i32): i32 {
    return ((x >> CELL_SHIFT) + ((y >> CELL_SHIFT) & HASHED_CELLS) * ROW_STRIDE) & (this.buckets.length - 1)
  }

  /** Takes in a piece. Call `move` next. */
  add(id: i32): void {
    const members = this.members
    const length = this.buckets.length
    if (members.length * 2 > length) {
      this.buckets = resize(resize(this.buckets, 0), length * 2)
      for (let i = 0; i < members.length; i++) this.enterCell(members.data[i])
    }
    places[id] = members.length
    members.push(id)
    this.enterCell(id)
  }

  /** Gives a member's bounds a new centre. */
  @inline move(id: i32, x: f64, y: f64): void {
    const at = id * ROW
    const boxes = bounds
    const steps = spots
    const perPixel = this.stepsPerPixel
    boxes[at + X] = x
    boxes[at + Y] = y
    const stepX = inline.always(wrap(Math.floor(x * perPixel)))
    const stepY = inline.always(wrap(Math.floor(y * perPixel)))
    const changedBits = (stepX ^ steps[at + STEP_X]) | (stepY ^ steps[at + STEP_Y])
    steps[at + STEP_X] = stepX
    steps[at + STEP_Y] = stepY
    if (changedBits >> CELL_SHIFT !== 0) {
      leaveCell(this.buckets, id)
      this.enterCell(id)
    }
  }

  /** The last member fills the hole. */
  remove(id: i32): void {
    leaveCell(this.buckets, id)
    const last = this.members.pop()
    this.members.data[places[id]] = last
    places[last] = places[id]
  }

  private enterCell(id: i32): void {
    const steps = spots
    const bucket = this.bucketAt(steps[id * ROW + STEP_X], steps[id * ROW + STEP_Y])
    const next = this.buckets[bucket]
    steps[id * ROW + NEXT_IN_BUCKET] = next
    steps[id * ROW + PREVIOUS_IN_BUCKET] = ~bucket
    steps[next * ROW + PREVIOUS_IN_BUCKET] = id
    this.buckets[bucket] = id
  }
}

function leaveCell(buckets: I32, id: i32): void {
  const steps = spots
  const next = steps[id * ROW + NEXT_IN_BUCKET]
  const previous = steps[id * ROW + PREVIOUS_IN_BUCKET]
  steps[next * ROW + PREVIOUS_IN_BUCKET] = previous
  if (previous > 0) steps[previous * ROW + NEXT_IN_BUCKET] = next
  else buckets[~previous] = next
}
