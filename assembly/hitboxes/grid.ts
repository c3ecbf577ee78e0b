// The broad phase. Each tree has a hashed grid for each mix of layers and class of size, so a search never meets a
// crowd that it does not ask about, and a hitbox is in one cell whatever its size: the one that holds its centre.
import { RUNS } from '../abi'
import { IntList } from '../collections'
import { flags } from '../columns'
import { I32, newI32, resize, toInt } from '../target'
import { overlap } from './overlap'
import { CELL, GRID, LINK, links, MEMBER, NEXT_IN_BUCKET, NODE, PREVIOUS_IN_BUCKET } from './rows'
import { REACH_X, REACH_Y, SHAPE, shapes, X, Y } from './rows'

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

  cellOf(id: i32): i32 {
    const column = wrap(Math.floor(shapes[(id << SHAPE) + X] * this.cellsPerPixel))
    const row = wrap(Math.floor(shapes[(id << SHAPE) + Y] * this.cellsPerPixel))
    return column | (row << CELL_BITS)
  }

  bucketOf(cell: i32): i32 {
    return ((cell & CELL_MASK) + (cell >> CELL_BITS) * ROW_STRIDE) & (this.buckets.length - 1)
  }

  enterCell(id: i32): void {
    const cell = this.cellOf(id)
    const bucket = this.bucketOf(cell)
    const next = this.buckets[bucket]
    links[id * LINK + CELL] = cell
    links[id * LINK + NEXT_IN_BUCKET] = next
    links[id * LINK + PREVIOUS_IN_BUCKET] = 0
    links[next * LINK + PREVIOUS_IN_BUCKET] = id
    this.buckets[bucket] = id
  }

  leaveCell(id: i32): void {
    const next = links[id * LINK + NEXT_IN_BUCKET]
    const previous = links[id * LINK + PREVIOUS_IN_BUCKET]
    links[next * LINK + PREVIOUS_IN_BUCKET] = previous
    if (previous !== 0) links[previous * LINK + NEXT_IN_BUCKET] = next
    else this.buckets[this.bucketOf(links[id * LINK + CELL])] = next
  }

  add(id: i32): void {
    const members = this.members
    const length = this.buckets.length
    if (members.length * 2 > length) {
      this.buckets = resize(resize(this.buckets, 0), length * 2)
      for (let i = 0; i < members.length; i++) this.enterCell(members.data[i])
    }
    links[id * LINK + MEMBER] = members.length
    members.push(id)
    this.enterCell(id)
  }

  /** The last member fills the hole. */
  remove(id: i32): void {
    this.leaveCell(id)
    const member = links[id * LINK + MEMBER]
    const last = this.members.pop()
    this.members.data[member] = last
    links[last * LINK + MEMBER] = member
  }

  search(probe: i32): void {
    const at = probe << SHAPE
    const reachX = shapes[at + REACH_X] + this.reach
    const reachY = shapes[at + REACH_Y] + this.reach
    const left = Math.floor((shapes[at + X] - reachX) * this.cellsPerPixel)
    const top = Math.floor((shapes[at + Y] - reachY) * this.cellsPerPixel)
    const columns = Math.floor((shapes[at + X] + reachX) * this.cellsPerPixel) - left + 1.0
    const rows = Math.floor((shapes[at + Y] + reachY) * this.cellsPerPixel) - top + 1.0
    if (!(columns * rows < CELLS) || toInt(columns * rows) >= this.members.length) {
      for (let i = 0; i < this.members.length; i++) consider(probe, this.members.data[i])
      return
    }
    const linkRows = links
    const firstColumn = wrap(left)
    const endColumn = firstColumn + toInt(columns)
    for (let row = wrap(top), endRow = row + toInt(rows); row < endRow; row++) {
      for (let column = firstColumn; column < endColumn; column++) {
        const cell = (column & CELL_MASK) | ((row & CELL_MASK) << CELL_BITS)
        for (let id = this.buckets[this.bucketOf(cell)]; id !== 0; id = linkRows[id * LINK + NEXT_IN_BUCKET]) {
          if (linkRows[id * LINK + CELL] === cell) consider(probe, id)
        }
      }
    }
  }
}

/** An empty grid is free for any use. Hitboxes name one by its index plus 1. */
const grids: Grid[] = []

function consider(probe: i32, id: i32): void {
  const rows = shapes
  const a = probe << SHAPE
  const b = id << SHAPE
  const gapX = Math.abs(rows[a + X] - rows[b + X]) - rows[a + REACH_X] - rows[b + REACH_X]
  const gapY = Math.abs(rows[a + Y] - rows[b + Y]) - rows[a + REACH_Y] - rows[b + REACH_Y]
  if (gapX > 0.0 || gapY > 0.0) return
  const node = links[id * LINK + NODE]
  if (node !== links[probe * LINK + NODE] && (flags[node] & RUNS) !== 0 && overlap(a, b)) found.push(id)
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

/** Files a hitbox under its current shape. */
export function enterGrid(id: i32, tree: i32, layer: i32): void {
  const reach = Math.max(shapes[(id << SHAPE) + REACH_X], shapes[(id << SHAPE) + REACH_Y])
  const current = links[id * LINK + GRID]
  if (current !== 0) {
    const grid = grids[current - 1]
    if (grid.takes(tree, layer, reach)) {
      if (grid.cellOf(id) === links[id * LINK + CELL]) return
      grid.leaveCell(id)
      grid.enterCell(id)
      return
    }
    grid.remove(id)
  }
  const next = gridFor(tree, layer, reach)
  links[id * LINK + GRID] = next
  grids[next - 1].add(id)
}

export function leaveGrid(id: i32): void {
  if (links[id * LINK + GRID] !== 0) grids[links[id * LINK + GRID] - 1].remove(id)
  links[id * LINK + GRID] = 0
}

/** Fills `found` with the hitboxes on these layers that overlap a row's shape, but for those on its own node. */
export function findOverlapping(probe: i32, tree: i32, mask: i32): void {
  found.length = 0
  for (let i = 0; i < grids.length; i++) {
    const grid = grids[i]
    if (grid.layer & mask && grid.tree === tree && grid.members.length > 0) grid.search(probe)
  }
}
