import { IntList } from '../../core/collections'
import { bit, F32, F64, leadingZeros, newF32, newF64, newU8, resize, U8 } from '../../target'
import { DIRECTIONS, FIRST_CELL, HEADING_WORDS, opposite, ROW_LENGTH, SETTLED } from './abi'
import { Grid } from './grid'
import { headAlong, headBetween, setHeading } from './headings'
import { CellHeap } from './heap'

/** Wiping this many cells is as much work as settling one. */
const WIPED_PER_UNIT = 16
/** Costs within this factor are equal but for the rounding of weights. */
const TIE = 1.000000000001

/** `IntList.push`, to be inlined. */
function enlist(list: IntList, cell: i32): void {
  if (list.length === list.data.length) list.reserve(list.length + 1)
  list.data[list.length++] = cell
}

/**
 * Dijkstra's search from some seeds to every cell, a slice at a time. While no step costs less than 1, cells whose costs
 * have the same whole part cannot improve each other, so they settle in any order. Three such levels, in plain lists,
 * hold every cell that an unweighted step reaches. Only the other steps need a heap.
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
  /** The whole part of the costs in `current`, of which `settled` have been taken. */
  private level: f64 = 0.0
  private settled: i32 = 0
  private current: IntList = new IntList()
  private next: IntList = new IntList()
  private afterNext: IntList = new IntList()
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
    this.current.dispose()
    this.next.dispose()
    this.afterNext.dispose()
    this.weighted.setCapacity(0)
  }

  /** Starts again, with no seeds. `table` chooses the grid's moves. */
  restart(table: i32, diagonal: f64): void {
    this.table = table
    for (let way = 0; way < DIRECTIONS; way++) this.lengths[way] = way & 1 ? diagonal : 1.0
    this.wiped = 0
    this.seeds.length = 0
    this.level = 0.0
    this.settled = 0
    this.current.length = 0
    this.next.length = 0
    this.afterNext.length = 0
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
      this.current.push(seed)
    }
    return budget - needed
  }

  private spread(grid: Grid, budget: i32): bool {
    const costs = this.costs
    const marks = this.marks
    const offsets = grid.offsets
    const moves = grid.moves
    const around = grid.around
    const weights = grid.weights
    const lengths = this.lengths
    const table = this.table
    const isWeighted = weights.length > 0
    const hasLevels = grid.leastWeight >= 1.0
    const hasHeadings = this.headings.length > 0
    for (let left = budget; left > 0; left--) {
      if (this.settled === this.current.length && !this.climb(hasLevels)) return true
      const cell = this.current.data[this.settled++]
      const mark = marks[cell]
      if (mark & SETTLED) continue
      marks[cell] = mark | SETTLED
      const column = table + around[cell]
      const here = costs[cell]
      if (hasHeadings) this.head(grid, cell, here, mark, moves[column + FIRST_CELL * ROW_LENGTH])

      const weight = isWeighted ? weights[cell] : 1.0
      const isLevelled = weight === 1.0 && hasLevels
      const endOfNext = this.level + 2.0
      let ways = moves[column + mark * ROW_LENGTH]
      while (ways !== 0) {
        const way = 31 - leadingZeros(ways)
        ways ^= 1 << way
        const neighbor = cell + offsets[way]
        const cost = here + weight * lengths[way]
        if (cost >= costs[neighbor]) continue
        costs[neighbor] = cost
        marks[neighbor] = opposite(way)
        const list = cost < endOfNext ? this.next : this.afterNext
        if (isLevelled) inline.always(enlist(list, neighbor))
        else this.weighted.push(neighbor, cost)
      }
    }
    return false
  }

  /** Fills `current` with the next level that has cells, or without levels the cheapest cell. False if none is left. */
  @inline private climb(hasLevels: bool): bool {
    const weighted = this.weighted
    this.settled = 0
    do {
      const spent = this.current
      spent.length = 0
      this.current = this.next
      this.next = this.afterNext
      this.afterNext = spent
      this.level += 1.0
      if (this.current.length + this.next.length === 0) {
        if (weighted.length === 0) return false
        this.level = Math.floor(weighted.keys[0])
        this.current.push(weighted.pop())
      }
      while (hasLevels && weighted.length > 0 && weighted.keys[0] < this.level + 1.0) this.current.push(weighted.pop())
    } while (this.current.length === 0)
    return true
  }

  @inline private head(grid: Grid, cell: i32, cost: f64, way: i32, allowed: i32): void {
    const headings = this.headings
    if (way === FIRST_CELL) {
      setHeading(headings, cell, 0.0, 0.0, 0.0)
      return
    }
    const after = grid.clockwise[way]
    const before = grid.anticlockwise[way]
    const isAfter = (allowed >> after) & 1 ? this.isBest(grid, cell, cost, after) : 0
    const isBefore = (allowed >> before) & 1 ? this.isBest(grid, cell, cost, before) : 0
    // Either side is as likely, so this has no branch.
    const first = before + (way - before) * isAfter
    const second = way + (after - way) * isAfter
    if ((isAfter | isBefore) === 0) inline.always(headAlong(grid, headings, cell, way))
    else inline.always(headBetween(grid, headings, cell, first, second))
  }

  /** 1 if a step from a cell that has just settled is on a cheapest way. If so, the cell that it enters has settled too. */
  @inline private isBest(grid: Grid, cell: i32, cost: f64, way: i32): i32 {
    const next = cell + grid.offsets[way]
    const weight = grid.weights.length > 0 ? grid.weights[next] : 1.0
    const rest = this.costs[next]
    return bit(rest < cost) & bit(rest + weight * this.lengths[way] <= cost * TIE)
  }
}
