import { IntList } from '../../core/collections'
import { bit, F32, F64, leadingZeros, moveInts, newF32, newF64, newU8, resize, U8 } from '../../target'
import { DIRECTIONS, FIRST_CELL, HEADING_WORDS, opposite, ROW_LENGTH, SETTLED } from './abi'
import { Grid } from './grid'
import { headAlong, headBetween, setHeading, turned } from './headings'
import { CellHeap } from './heap'

/** Wiping this many cells is as much work as settling one. */
const WIPED_PER_UNIT = 16
/** Costs within this factor are equal but for the rounding of weights. */
const TIE = 1.000000000001

/** First in, first out. */
class CellQueue {
  readonly list: IntList = new IntList()
  head: i32 = 0

  /** Makes room for `count` more, by dropping those that have left if it can. */
  @inline reserve(count: i32): void {
    const list = this.list
    if (list.length + count <= list.data.length) return
    list.length -= this.head
    moveInts(list.data, 0, this.head, list.length)
    this.head = 0
    list.reserve(2 * list.length + count)
  }

  clear(): void {
    this.head = 0
    this.list.length = 0
  }
}

/**
 * Dijkstra's search from some seeds to every cell, a slice at a time. Cells settle in order of cost, so those that are
 * reached by steps of one price are already in order: a queue for each length of step does a heap's work. Only steps
 * that have a weight need the heap.
 */
export class Flood {
  readonly id: i32
  /** By cell: the cost from it to the nearest seed, or Infinity. */
  costs: F64 = newF64(0)
  /** By cell, as `abi.ts` describes. */
  marks: U8 = newU8(0)
  /** Empty in a flood that only measures. */
  headings: F32 = newF32(0)
  readonly seeds: IntList = new IntList()
  private table: i32 = 0
  /** Of a step, by direction. */
  private readonly lengths: F64 = newF64(DIRECTIONS)
  private wiped: i32 = 0
  private readonly straight: CellQueue = new CellQueue()
  private readonly slanted: CellQueue = new CellQueue()
  private readonly weighted: CellHeap = new CellHeap()

  constructor(id: i32) {
    this.id = id
  }

  /** With a size of 0, it gives its memory back. */
  setSize(size: i32, hasHeadings: bool): void {
    this.costs = resize(this.costs, size)
    this.marks = resize(this.marks, size)
    this.headings = resize(this.headings, hasHeadings ? size * HEADING_WORDS : 0)
    this.seeds.dispose()
    this.straight.list.dispose()
    this.slanted.list.dispose()
    this.weighted.setCapacity(0)
  }

  /** Starts again, with no seeds. `table` chooses the grid's moves. */
  restart(table: i32, diagonal: f64): void {
    this.table = table
    for (let way = 0; way < DIRECTIONS; way++) this.lengths[way] = way & 1 ? diagonal : 1.0
    this.wiped = 0
    this.seeds.length = 0
    this.straight.clear()
    this.slanted.clear()
    this.weighted.length = 0
  }

  /** Does at most the work of settling `budget` cells, and returns whether the flood is complete. */
  advance(grid: Grid, budget: i32): bool {
    const left = this.wiped < grid.size ? this.wipe(grid.size, budget) : budget
    return this.wiped === grid.size && this.spread(grid, left)
  }

  /** Returns what is left of the budget. */
  private wipe(size: i32, budget: i32): i32 {
    const costs = this.costs
    const marks = this.marks
    const needed = (((size - this.wiped) / WIPED_PER_UNIT) | 0) + 1
    const end = needed <= budget ? size : this.wiped + budget * WIPED_PER_UNIT
    for (let cell = this.wiped; cell < end; cell++) {
      costs[cell] = Infinity
      marks[cell] = 0
    }
    this.wiped = end
    if (end < size) return 0
    for (let i = 0; i < this.seeds.length; i++) {
      const seed = this.seeds.data[i]
      costs[seed] = 0.0
      marks[seed] = FIRST_CELL
      this.straight.list.push(seed)
    }
    return budget - needed
  }

  private spread(grid: Grid, budget: i32): bool {
    const costs = this.costs
    const marks = this.marks
    const offsets = grid.offsets
    const weights = grid.weights
    const isWeighted = weights.length > 0
    const hasHeadings = this.headings.length > 0
    const lengths = this.lengths
    const straight = this.straight.list
    const slanted = this.slanted.list
    for (let left = budget; left > 0; left--) {
      const cell = this.takeCheapest()
      if (cell === 0) return true
      const mark = marks[cell]
      if (mark & SETTLED) continue
      marks[cell] = mark | SETTLED
      const column = this.table + grid.around[cell]
      if (hasHeadings) this.head(grid, cell, mark, grid.moves[column + FIRST_CELL * ROW_LENGTH])

      this.straight.reserve(4)
      this.slanted.reserve(4)
      const weight = isWeighted ? weights[cell] : 1.0
      const here = costs[cell]
      let ways = grid.moves[column + mark * ROW_LENGTH]
      while (ways !== 0) {
        const way = 31 - leadingZeros(ways)
        ways ^= 1 << way
        const next = cell + offsets[way]
        const cost = here + weight * lengths[way]
        if (cost >= costs[next]) continue
        costs[next] = cost
        marks[next] = opposite(way)
        if (weight !== 1.0) this.weighted.push(next, cost)
        else if (way & 1) slanted.data[slanted.length++] = next
        else straight.data[straight.length++] = next
      }
    }
    return false
  }

  /** 0, which is on the border, if none is left. */
  @inline private takeCheapest(): i32 {
    const straight = this.straight
    const slanted = this.slanted
    const first = straight.head < straight.list.length ? straight.list.data[straight.head] : 0
    const second = slanted.head < slanted.list.length ? slanted.list.data[slanted.head] : 0
    // Either is as likely, so this has no branch.
    const isFirst = bit(this.costs[first] <= this.costs[second])
    const cell = second + (first - second) * isFirst
    if (this.weighted.length > 0 && this.weighted.keys[0] < this.costs[cell]) return this.weighted.pop()
    straight.head += isFirst
    slanted.head += 1 - isFirst
    return cell
  }

  @inline private head(grid: Grid, cell: i32, way: i32, allowed: i32): void {
    const headings = this.headings
    if (way === FIRST_CELL) {
      setHeading(headings, cell, 0.0, 0.0, 0.0)
      return
    }
    const after = turned(grid, way, 1)
    const before = turned(grid, way, -1)
    const isAfter = (allowed >> after) & this.isBest(grid, cell, after)
    const isBefore = (allowed >> before) & this.isBest(grid, cell, before)
    if ((isAfter | isBefore) === 0) headAlong(grid, headings, cell, way)
    else headBetween(grid, headings, cell, before + (way - before) * isAfter, way + (after - way) * isAfter)
  }

  /** 1 if a step from a cell that has just settled is on a cheapest way. A cell that costs less has settled too. */
  @inline private isBest(grid: Grid, cell: i32, way: i32): i32 {
    const next = cell + grid.offsets[way]
    const weight = grid.weights.length > 0 ? grid.weights[next] : 1.0
    const rest = this.costs[next]
    return bit(rest < this.costs[cell]) & bit(rest + weight * this.lengths[way] <= this.costs[cell] * TIE)
  }
}
