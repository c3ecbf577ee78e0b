import { SLOT_SHIFT } from '../../core/changes'
import { IntList } from '../../core/collections'
import { capacity, extent, layerOf, memberIndex, origin, UNMEASURED } from '../../core/columns'
import { keysFor, sortByKeys } from '../../core/sort'
import { F64, I32, newF64, newI32, resize, toReal } from '../../target'
import { measure } from './bounds'

/** Fewer members than this are scanned faster than they are indexed. */
const LEAST_MEMBERS = 2048
/** A cell is as wide as the members' mean extent. A member of more than this many cells is not indexed. */
const LARGEST_CELLS = 3.0
/** Cells each way from the origin. Those beyond count as the last. */
const HALF_GRID = 16777216.0
/** Searching a row costs about as much as scanning this many members. */
const ROW_COST = 64.0

/** For each slot, the build that has it on its list of strays. */
let strayIn: I32 = newI32(0)
let builds: i32 = 0

/**
 * Finds the members of a mostly still layer that may touch a box, without reading them all. It sorts them by grid cell
 * once, and keeps those that change afterwards on a list. A layer in which much moves does without, at no cost.
 */
export class StillIndex {
  private readonly sorted: IntList = new IntList()
  private cells: F64 = newF64(0)
  /** Members that have changed since the build, or are too large. A slot may be here twice. */
  private readonly strays: IntList = new IntList()
  private cellSize: f64 = 1.0
  /** The greatest extent among the indexed members. */
  private largest: f64 = 0.0
  /** 0 while there is no index. */
  private build: i32 = 0
  /** About how many members have changed since the last search. */
  private changes: i32 = 0

  /** Counts changes, and returns whether that is enough. While there is an index, `note` must be told of them. */
  overlook(count: i32): bool {
    if (this.changes < capacity) this.changes += count
    return this.build === 0
  }

  /** Takes in a chunk of changes that has members of the layer in it. */
  note(layer: i32, entries: I32, start: i32, end: i32): void {
    if (this.overlook(end - start)) return
    if (strayIn.length < capacity) strayIn = resize(strayIn, capacity)
    for (let i = start; i < end; i++) {
      const slot = entries[i] >> SLOT_SHIFT
      if (strayIn[slot] !== this.build && layerOf[slot] === layer && memberIndex[slot] >= 0) this.addStray(slot)
    }
    if (this.strays.length * 2 > this.sorted.length) this.build = 0
  }

  /** Fills `found` with at least the members that touch the box, as `Layer.findNear` does. Returns false if it cannot. */
  search(members: IntList, x: f64, y: f64, reachX: f64, reachY: f64, found: IntList): bool {
    if (this.build === 0 && members.length >= LEAST_MEMBERS && this.changes * 8 < members.length) this.index(members)
    this.changes = 0
    if (this.build === 0) return false
    const left = this.cellAt(x - reachX - this.largest)
    const right = this.cellAt(x + reachX + this.largest)
    const top = this.cellAt(y - reachY - this.largest)
    const bottom = this.cellAt(y + reachY + this.largest)
    if ((bottom - top) * ROW_COST > toReal(members.length)) return false

    found.length = 0
    for (let row = top; row <= bottom; row += 1.0) {
      found.append(this.sorted, this.firstFrom(cellKey(left, row)), this.firstFrom(cellKey(right + 1.0, row)))
    }
    found.append(this.strays, 0, this.strays.length)
    return true
  }

  dispose(): void {
    this.build = 0
    this.sorted.dispose()
    this.strays.dispose()
    this.cells = resize(this.cells, 0)
  }

  private index(members: IntList): void {
    if (strayIn.length < capacity) strayIn = resize(strayIn, capacity)
    this.build = ++builds
    let total = 0.0
    for (let i = 0; i < members.length; i++) total += sizeOf(members.data[i])
    this.cellSize = Math.max(1.0, total / toReal(members.length))

    const sorted = this.sorted
    const keys = keysFor(members.length)
    sorted.length = 0
    this.largest = 0.0
    this.strays.length = 0
    for (let i = 0; i < members.length; i++) {
      const slot = members.data[i]
      const size = sizeOf(slot)
      if (size <= this.cellSize * LARGEST_CELLS) {
        this.largest = Math.max(this.largest, size)
        keys[sorted.length] = this.cellOf(slot)
        sorted.push(slot)
      } else {
        this.addStray(slot)
      }
    }
    sortByKeys(sorted.data, 0, sorted.length)
    if (this.cells.length < sorted.length) this.cells = resize(this.cells, sorted.length)
    for (let i = 0; i < sorted.length; i++) this.cells[i] = this.cellOf(sorted.data[i])
  }

  private addStray(slot: i32): void {
    strayIn[slot] = this.build
    this.strays.push(slot)
  }

  private cellAt(coordinate: f64): f64 {
    const cell = Math.floor(coordinate / this.cellSize)
    return Math.abs(cell) < HALF_GRID ? cell : cell < 0.0 ? -HALF_GRID : HALF_GRID
  }

  private cellOf(slot: i32): f64 {
    return cellKey(this.cellAt(origin[slot * 2]), this.cellAt(origin[slot * 2 + 1]))
  }

  private firstFrom(key: f64): i32 {
    let low = 0
    for (let high = this.sorted.length; low < high;) {
      const middle = (low + high) >> 1
      if (this.cells[middle] < key) low = middle + 1
      else high = middle
    }
    return low
  }
}

function cellKey(column: f64, row: f64): f64 {
  return row * (4.0 * HALF_GRID) + column
}

function sizeOf(slot: i32): f64 {
  if (extent[slot * 2] === UNMEASURED) measure(slot)
  return Math.max(extent[slot * 2], extent[slot * 2 + 1])
}
