import { IntList } from '../../core/collections'
import { batch } from '../../core/exchange'
import { clearInts, F64, I32, leadingZeros, newF64, newI32, resize, toReal } from '../../target'
import { DIRECTION_MASK, FIRST_CELL, opposite, PATH_MOVES, ROW_LENGTH, ROW_MASK, SETTLED, STRAIGHT_STEPS } from './abi'
import { Grid } from './grid'
import { CellHeap } from './heap'
import { Landmarks } from './landmarks'

/** A mark's higher bits name the search that made it, so that nothing is wiped between searches. */
const STAMP = 32
const LAST_STAMP = 0x7fffff00

/** A* on one grid. */
export class PathFinder {
  readonly id: i32
  readonly grid: Grid = new Grid()
  readonly landmarks: Landmarks = new Landmarks()
  /** The length of a diagonal step, or of the two that stand for it. */
  diagonal: f64 = 0.0
  /** How many cells the last search visited. */
  visited: i32 = 0
  private costs: F64 = newF64(0)
  private marks: I32 = newI32(0)
  private stamp: i32 = 0
  private readonly open: CellHeap = new CellHeap()
  /** Cells that are as promising as the last one. Taking the newest first crosses open ground with no detour. */
  private readonly tied: IntList = new IntList()

  constructor(id: i32) {
    this.id = id
  }

  dispose(): void {
    this.grid.layOut(0, 0, false)
    this.landmarks.dispose()
    this.costs = resize(this.costs, 0)
    this.marks = resize(this.marks, 0)
    this.open.setCapacity(0)
    this.tied.dispose()
  }

  /** `goal` is 0 where that cell is solid or outside the grid. Leaves the path in `batch`, last cell first. */
  find(start: i32, goal: i32, goalX: f64, goalY: f64, allowsPartial: bool): void {
    batch.length = 0
    this.visited = 0
    const isHopeless = goal === 0 || this.landmarks.separate(start, goal)
    if (isHopeless && !allowsPartial) return
    this.prepare()
    const end = this.search(start, isHopeless ? 0 : goal, goalX, goalY)
    if (end === goal || allowsPartial) {
      for (let cell = end; cell !== start; cell += this.grid.offsets[this.marks[cell] & DIRECTION_MASK])
        batch.push(cell)
      batch.push(start)
    }
    const wasted = this.visited - batch.length
    if (!isHopeless && wasted > 0) this.landmarks.invest(this.grid, this.diagonal, start, wasted)
  }

  private prepare(): void {
    const size = this.grid.size
    if (this.marks.length !== size) {
      this.costs = resize(this.costs, size)
      this.marks = resize(this.marks, size)
    }
    if (this.stamp === LAST_STAMP) {
      clearInts(this.marks, size)
      this.stamp = 0
    }
    this.stamp += STAMP
    this.open.length = 0
    this.tied.length = 0
  }

  /** Returns the goal, or else the cell that is nearest to it in a straight line, and the cheapest of those. */
  private search(start: i32, goal: i32, goalX: f64, goalY: f64): i32 {
    const grid = this.grid
    const costs = this.costs
    const marks = this.marks
    const open = this.open
    const tied = this.tied
    const stamp = this.stamp
    const isWeighted = grid.weights.length > 0
    const hasLandmarks = goal !== 0 && this.landmarks.count > 0
    const skew = grid.isHexagonal ? 1.0 : 0.0
    let nearest = start
    let leastGap = Infinity
    let promise = 0.0
    costs[start] = 0.0
    marks[start] = stamp | FIRST_CELL
    tied.push(start)
    while (tied.length + open.length > 0) {
      if (tied.length === 0) promise = open.keys[0]
      const cell = tied.length > 0 ? tied.pop() : open.pop()
      if (cell === goal) return goal
      const mark = marks[cell]
      if (mark & SETTLED) continue
      marks[cell] = mark | SETTLED
      this.visited++

      const row = (cell / grid.stride) | 0
      const x = toReal(cell - row * grid.stride) - goalX
      const y = toReal(row) - goalY
      const gap = x * x + y * y + skew * x * y
      if (gap < leastGap || (gap === leastGap && costs[cell] < costs[nearest])) {
        leastGap = gap
        nearest = cell
      }

      let ways = grid.moves[PATH_MOVES + (mark & ROW_MASK) * ROW_LENGTH + grid.around[cell]]
      // Diagonal steps go last, to be taken first.
      ways = ((ways & STRAIGHT_STEPS) << 8) | (ways & ~STRAIGHT_STEPS)
      while (ways !== 0) {
        const top = 31 - leadingZeros(ways)
        ways ^= 1 << top
        const way = top & DIRECTION_MASK
        const next = cell + grid.offsets[way]
        const length = way & 1 ? this.diagonal : 1.0
        const cost = costs[cell] + (isWeighted ? length * grid.weights[next] : length)
        const known = marks[next]
        if (known >= stamp && (cost >= costs[next] || (known & SETTLED) !== 0)) continue
        costs[next] = cost
        marks[next] = stamp | opposite(way)
        let rest = this.estimate(x + grid.stepsX[way], y + grid.stepsY[way])
        if (hasLandmarks) rest = Math.max(rest, this.landmarks.estimate(next, goal, !isWeighted))
        if (cost + rest <= promise) tied.push(next)
        else open.push(next, cost + rest)
      }
    }
    return nearest
  }

  /** The cost of going this far if nothing is in the way. */
  @inline private estimate(x: f64, y: f64): f64 {
    const across = Math.abs(x)
    const down = Math.abs(y)
    if (this.grid.isHexagonal) return (across + down + Math.abs(x + y)) * 0.5 * this.grid.leastWeight
    const straight = Math.abs(across - down)
    return (straight + (across + down - straight) * 0.5 * this.diagonal) * this.grid.leastWeight
  }
}
