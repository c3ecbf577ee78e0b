// The broad phase. Each tree has a hashed grid for each mix of layers and class of size, so a search never meets a
// crowd that it does not ask about, and a hitbox is in one cell whatever its size: the one that holds its centre.
import { IntList } from '../../core/collections'
import { I32, lowBits, newI32, resize, toReal } from '../../target'
import { bounds, GRID, links, MEMBER, NEXT_IN_BUCKET, PREVIOUS_IN_BUCKET, REACH_X, REACH_Y, ROW, SPOT } from './rows'
import { spots, STEP_X, STEP_Y, X, Y } from './rows'

/** A cell's side in steps, as a shift. Steps are integers that wrap, so the world needs no bounds. */
export const CELL_SHIFT = 8
export const CELL_STEPS = 1 << CELL_SHIFT
const INTEGERS = 4294967296.0
const MOST_EXACT_STEPS = 1.0e15
const HASHED_CELLS = 0x7fff
const ROW_STRIDE = 40503
/** A cell's side, in reaches of the largest hitbox that its grid takes. */
const CELL_REACHES = 4.0
const LEAST_REACH = 2.0

/** A whole number of steps as an integer. */
export function wrap(steps: f64): i32 {
  return lowBits(Math.abs(steps) < MOST_EXACT_STEPS ? steps : steps - Math.floor(steps / INTEGERS) * INTEGERS)
}

export class Grid {
  tree: i32 = 0
  layer: i32 = 0
  /** A power of two that no member reaches past. */
  reach: f64 = 0.0
  stepsPerPixel: f64 = 0.0
  readonly members: IntList = new IntList()
  /** The first hitbox in each bucket. The length is a power of two. */
  buckets: I32 = newI32(16)

  takes(tree: i32, layer: i32, reach: f64): bool {
    const fits = reach <= this.reach && (reach * 2.0 > this.reach || this.reach === LEAST_REACH)
    return fits && tree === this.tree && layer === this.layer
  }

  /** The bucket of the cell that holds a point, given in steps. */
  @inline bucketAt(x: i32, y: i32): i32 {
    return ((x >> CELL_SHIFT) + ((y >> CELL_SHIFT) & HASHED_CELLS) * ROW_STRIDE) & (this.buckets.length - 1)
  }

  enterCell(id: i32): void {
    const bucket = this.bucketAt(spots[id * SPOT + STEP_X], spots[id * SPOT + STEP_Y])
    const next = this.buckets[bucket]
    spots[id * SPOT + NEXT_IN_BUCKET] = next
    spots[id * SPOT + PREVIOUS_IN_BUCKET] = ~bucket
    spots[next * SPOT + PREVIOUS_IN_BUCKET] = id
    this.buckets[bucket] = id
  }

  leaveCell(id: i32): void {
    const next = spots[id * SPOT + NEXT_IN_BUCKET]
    const previous = spots[id * SPOT + PREVIOUS_IN_BUCKET]
    spots[next * SPOT + PREVIOUS_IN_BUCKET] = previous
    if (previous > 0) spots[previous * SPOT + NEXT_IN_BUCKET] = next
    else this.buckets[~previous] = next
  }

  add(id: i32): void {
    const members = this.members
    const length = this.buckets.length
    if (members.length * 2 > length) {
      this.buckets = resize(resize(this.buckets, 0), length * 2)
      for (let i = 0; i < members.length; i++) this.enterCell(members.data[i])
    }
    links[(id << ROW) + MEMBER] = members.length
    members.push(id)
    spots[id * SPOT + STEP_X] = wrap(Math.floor(bounds[(id << ROW) + X] * this.stepsPerPixel))
    spots[id * SPOT + STEP_Y] = wrap(Math.floor(bounds[(id << ROW) + Y] * this.stepsPerPixel))
    this.enterCell(id)
  }

  /** The last member fills the hole. */
  remove(id: i32): void {
    this.leaveCell(id)
    const member = links[(id << ROW) + MEMBER]
    const last = this.members.pop()
    this.members.data[member] = last
    links[(last << ROW) + MEMBER] = member
  }
}

/** An empty grid is free for any use. Hitboxes name one by its index plus 1. */
export const grids: Grid[] = []

function gridFor(tree: i32, layer: i32, reach: f64): i32 {
  let index = grids.length
  for (let i = 0; i < grids.length; i++) {
    if (grids[i].takes(tree, layer, reach)) return i + 1
    if (grids[i].members.length === 0) index = i
  }
  if (index === grids.length) grids.push(new Grid())
  const grid = grids[index]
  grid.tree = tree
  grid.layer = layer
  grid.reach = LEAST_REACH
  while (grid.reach < reach) grid.reach *= 2.0
  grid.stepsPerPixel = toReal(CELL_STEPS) / (grid.reach * CELL_REACHES)
  return index + 1
}

/** Files a hitbox that is in a grid under its current spot. */
export function moveInGrid(id: i32): void {
  const grid = grids[links[(id << ROW) + GRID] - 1]
  grid.leaveCell(id)
  grid.enterCell(id)
}

/** Files a hitbox under its current shape. Returns true, and leaves its cell alone, if its grid is still right. */
export function enterGrid(id: i32, tree: i32, layer: i32): bool {
  const reach = Math.max(bounds[(id << ROW) + REACH_X], bounds[(id << ROW) + REACH_Y])
  const current = links[(id << ROW) + GRID]
  if (current !== 0 && grids[current - 1].takes(tree, layer, reach)) return true
  leaveGrid(id)
  const next = gridFor(tree, layer, reach)
  links[(id << ROW) + GRID] = next
  grids[next - 1].add(id)
  return false
}

export function leaveGrid(id: i32): void {
  if (links[(id << ROW) + GRID] !== 0) grids[links[(id << ROW) + GRID] - 1].remove(id)
  links[(id << ROW) + GRID] = 0
}
