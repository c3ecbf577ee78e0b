// The broad phase. Each tree has a hashed grid for each mix of layers and class of size, so a search never meets a
// crowd that it does not ask about, and a hitbox is in one cell whatever its size: the one that holds its centre.
import { RUNS } from '../abi'
import { IntList } from '../collections'
import { flags } from '../columns'
import { bit, F64, I32, newI32, resize, toInt } from '../target'
import { overlap } from './overlap'
import { bounds, CELL, GRID, links, MEMBER, NEXT_IN_BUCKET, NODE, PREVIOUS_IN_BUCKET, REACH_X } from './rows'
import { REACH_Y, ROW, X, Y } from './rows'

/** Cell coordinates wrap at this many bits, so the world needs no bounds. */
const CELL_BITS = 15
const CELL_MASK = (1 << CELL_BITS) - 1
const CELLS = 32768.0
const ROW_STRIDE = 40503
/** A cell's side, in reaches of the largest hitbox that its grid takes. */
const CELL_REACHES = 4.0
const LEAST_REACH = 2.0

/** The result of `findOverlapping`, in no order. */
export const found = new IntList()

function wrap(cell: f64): i32 {
  return toInt(cell - Math.floor(cell * (1.0 / CELLS)) * CELLS)
}

function meets(boxes: F64, at: i32, x: f64, y: f64, reachX: f64, reachY: f64): i32 {
  const meetsInX = bit(Math.abs(boxes[at + X] - x) <= boxes[at + REACH_X] + reachX)
  return meetsInX & bit(Math.abs(boxes[at + Y] - y) <= boxes[at + REACH_Y] + reachY)
}

class Grid {
  tree: i32 = 0
  layer: i32 = 0
  /** A power of two that no member reaches past. */
  reach: f64 = 0.0
  cellsPerPixel: f64 = 0.0
  readonly members: IntList = new IntList()
  /** The first hitbox in each bucket. The length is a power of two. */
  buckets: I32 = newI32(16)

  takes(tree: i32, layer: i32, reach: f64): bool {
    const fits = reach <= this.reach && (reach * 2.0 > this.reach || this.reach === LEAST_REACH)
    return fits && tree === this.tree && layer === this.layer
  }

  @inline cellOf(id: i32): i32 {
    const column = wrap(Math.floor(bounds[(id << ROW) + X] * this.cellsPerPixel))
    const row = wrap(Math.floor(bounds[(id << ROW) + Y] * this.cellsPerPixel))
    return column | (row << CELL_BITS)
  }

  @inline bucketOf(cell: i32): i32 {
    return ((cell & CELL_MASK) + (cell >> CELL_BITS) * ROW_STRIDE) & (this.buckets.length - 1)
  }

  enterCell(id: i32): void {
    const cell = this.cellOf(id)
    const bucket = this.bucketOf(cell)
    const next = this.buckets[bucket]
    links[(id << ROW) + CELL] = cell
    links[(id << ROW) + NEXT_IN_BUCKET] = next
    links[(id << ROW) + PREVIOUS_IN_BUCKET] = 0
    links[(next << ROW) + PREVIOUS_IN_BUCKET] = id
    this.buckets[bucket] = id
  }

  leaveCell(id: i32): void {
    const next = links[(id << ROW) + NEXT_IN_BUCKET]
    const previous = links[(id << ROW) + PREVIOUS_IN_BUCKET]
    links[(next << ROW) + PREVIOUS_IN_BUCKET] = previous
    if (previous !== 0) links[(previous << ROW) + NEXT_IN_BUCKET] = next
    else this.buckets[this.bucketOf(links[(id << ROW) + CELL])] = next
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

  /** Adds to `found` the members whose bounds meet the probe's, with no branch on whether each does. */
  search(probe: i32): void {
    const boxes = bounds
    const x = boxes[(probe << ROW) + X]
    const y = boxes[(probe << ROW) + Y]
    const reachX = boxes[(probe << ROW) + REACH_X]
    const reachY = boxes[(probe << ROW) + REACH_Y]
    const left = Math.floor((x - reachX - this.reach) * this.cellsPerPixel)
    const top = Math.floor((y - reachY - this.reach) * this.cellsPerPixel)
    const columns = Math.floor((x + reachX + this.reach) * this.cellsPerPixel) - left + 1.0
    const rows = Math.floor((y + reachY + this.reach) * this.cellsPerPixel) - top + 1.0
    const members = this.members
    found.reserve(found.length + members.length + 1)
    const ids = found.data
    let count = found.length
    if (!(columns * rows < CELLS) || toInt(columns * rows) >= members.length) {
      for (let i = 0; i < members.length; i++) {
        const id = members.data[i]
        ids[count] = id
        count += inline.always(meets(boxes, id << ROW, x, y, reachX, reachY))
      }
    } else {
      const chains = links
      const firstColumn = wrap(left)
      const endColumn = firstColumn + toInt(columns)
      for (let row = wrap(top), endRow = row + toInt(rows); row < endRow; row++) {
        for (let column = firstColumn; column < endColumn; column++) {
          const cell = (column & CELL_MASK) | ((row & CELL_MASK) << CELL_BITS)
          for (let id = this.buckets[this.bucketOf(cell)]; id !== 0; id = chains[(id << ROW) + NEXT_IN_BUCKET]) {
            ids[count] = id
            const isMet = inline.always(meets(boxes, id << ROW, x, y, reachX, reachY))
            count += isMet & bit(chains[(id << ROW) + CELL] === cell)
          }
        }
      }
    }
    found.length = count
  }
}

/** An empty grid is free for any use. Hitboxes name one by its index plus 1. */
const grids: Grid[] = []

/** Keeps those of `found` that really overlap the probe. */
function narrow(probe: i32): void {
  const ids = found.data
  const own = links[(probe << ROW) + NODE]
  let count = 0
  for (let i = 0; i < found.length; i++) {
    const id = ids[i]
    const node = links[(id << ROW) + NODE]
    if (node !== own && (flags[node] & RUNS) !== 0 && overlap(probe << ROW, id << ROW)) ids[count++] = id
  }
  found.length = count
}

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
  grid.cellsPerPixel = 1.0 / (grid.reach * CELL_REACHES)
  return index + 1
}

/** Files a hitbox that is in a grid under its current centre. */
export function moveInGrid(id: i32): void {
  const grid = grids[links[(id << ROW) + GRID] - 1]
  if (grid.cellOf(id) === links[(id << ROW) + CELL]) return
  grid.leaveCell(id)
  grid.enterCell(id)
}

/** Files a hitbox under its current shape. */
export function enterGrid(id: i32, tree: i32, layer: i32): void {
  const reach = Math.max(bounds[(id << ROW) + REACH_X], bounds[(id << ROW) + REACH_Y])
  const current = links[(id << ROW) + GRID]
  if (current !== 0 && grids[current - 1].takes(tree, layer, reach)) {
    moveInGrid(id)
    return
  }
  leaveGrid(id)
  const next = gridFor(tree, layer, reach)
  links[(id << ROW) + GRID] = next
  grids[next - 1].add(id)
}

export function leaveGrid(id: i32): void {
  if (links[(id << ROW) + GRID] !== 0) grids[links[(id << ROW) + GRID] - 1].remove(id)
  links[(id << ROW) + GRID] = 0
}

/** Fills `found` with the hitboxes on these layers that overlap a row's shape, but for those on its own node. */
export function findOverlapping(probe: i32, tree: i32, mask: i32): void {
  found.length = 0
  for (let i = 0; i < grids.length; i++) {
    const grid = grids[i]
    if (grid.layer & mask && grid.tree === tree && grid.members.length > 0) grid.search(probe)
  }
  narrow(probe)
}
