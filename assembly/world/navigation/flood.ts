import { IntList } from '../../core/collections'
import { F32, F64, leadingZeros, moveInts, newF32, newF64, newU8, resize, U8 } from '../../target'
import { DIRECTION_MASK, HEADING_WORDS, opposite, SEED, SETTLED } from './abi'
import { Grid, onwardFrom } from './grid'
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
  reserve(count: i32): void {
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
  /** By cell: the cost from it to the nearest seed, or Infinity. */
  costs: F64 = newF64(0)
  /** By cell, as `abi.ts` describes. */
  marks: U8 = newU8(0)
  /** Empty in a flood that only measures. */
  headings: F32 = newF32(0)
  readonly seeds: IntList = new IntList()
  private table: i32 = 0
  private diagonal: f64 = 0.0
  private wiped: i32 = 0
  private readonly straight: CellQueue = new CellQueue()
  private readonly slanted: CellQueue = new CellQueue()
  private readonly weighted: CellHeap = new CellHeap()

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
    this.diagonal = diagonal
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
      marks[seed] = SEED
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
    const diagonal = this.diagonal
    const straight = this.straight.list
    const slanted = this.slanted.list
    for (let left = budget; left > 0; left--) {
      const cell = inline.always(this.takeCheapest())
      if (cell === 0) return true
      const mark = marks[cell]
      if (mark & SETTLED) continue
      marks[cell] = mark | SETTLED
      const moves = grid.moves[this.table + grid.around[cell]]
      if (hasHeadings) inline.always(this.head(grid, cell, mark, moves))

      inline.always(this.straight.reserve(4))
      inline.always(this.slanted.reserve(4))
      const weight = isWeighted ? weights[cell] : 1.0
      const straightCost = costs[cell] + weight
      const slantedCost = costs[cell] + weight * diagonal
      let ways = mark & SEED ? moves : moves & onwardFrom(mark)
      while (ways !== 0) {
        const way = 31 - leadingZeros(ways)
        ways ^= 1 << way
        const next = cell + offsets[way]
        const cost = way & 1 ? slantedCost : straightCost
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
  private takeCheapest(): i32 {
    const straight = this.straight
    const slanted = this.slanted
    const first = straight.head < straight.list.length ? straight.list.data[straight.head] : 0
    const second = slanted.head < slanted.list.length ? slanted.list.data[slanted.head] : 0
    const isFirst = this.costs[first] <= this.costs[second]
    const cell = isFirst ? first : second
    if (this.weighted.length > 0 && this.weighted.keys[0] < this.costs[cell]) return this.weighted.pop()
    if (isFirst) straight.head++
    else slanted.head++
    return cell
  }

  private head(grid: Grid, cell: i32, mark: i32, moves: i32): void {
    const headings = this.headings
    const way = mark & DIRECTION_MASK
    const after = turned(grid, way, 1)
    const before = turned(grid, way, -1)
    if (mark & SEED) setHeading(headings, cell, 0.0, 0.0, 0.0)
    else if (inline.always(this.isBest(grid, cell, moves, after))) headBetween(grid, headings, cell, way, after)
    else if (inline.always(this.isBest(grid, cell, moves, before))) headBetween(grid, headings, cell, before, way)
    else headAlong(headings, cell, cell + grid.offsets[way], way)
  }

  /** Whether a step from a cell that has just settled is on a cheapest way. */
  private isBest(grid: Grid, cell: i32, moves: i32, way: i32): bool {
    const next = cell + grid.offsets[way]
    if (!((moves >> way) & 1) || !(this.marks[next] & SETTLED)) return false
    const weight = grid.weights.length > 0 ? grid.weights[next] : 1.0
    return this.costs[next] + (way & 1 ? weight * this.diagonal : weight) <= this.costs[cell] * TIE
  }
}
