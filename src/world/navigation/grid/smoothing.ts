// Straightens a path of cells by line of sight. Points are columns and rows of the lattice.
import type { Vector2 } from '../../../core/math/index.ts'
import type { GridCells } from './grid-cells.ts'

/** A cell is where each of these, as factors on x and y, is within a half of its value at the centre. */
const SQUARE_SLABS = [1, 0, 0, 1]
const HEXAGON_SLABS = [1, 0.5, 0.5, 1, 0.5, -0.5]
/** A line that only touches a corner is blocked, so none slips between two walls that meet there. */
const LEAST_MARGIN = 1e-6
/** Any more, and a corridor one cell wide would have no line through it. */
const MOST_MARGIN = 0.49

/** Whether the line from (x, y) to (x + dx, y + dy) meets the cell at the origin, grown to `half`. */
function meets(slabs: readonly number[], half: number, x: number, y: number, dx: number, dy: number): boolean {
  let [enter, leave] = [0, 1]
  for (let i = 0; i < slabs.length; i += 2) {
    const start = slabs[i] * x + slabs[i + 1] * y
    const change = slabs[i] * dx + slabs[i + 1] * dy
    const [a, b] = [(-half - start) / change, (half - start) / change]
    enter = Math.max(enter, Math.min(a, b))
    leave = Math.min(leave, Math.max(a, b))
  }
  return enter <= leave
}

/** Whether a line keeps `margin` from every cell that is solid, or weighs more than `mostWeight`. */
function isClear(cells: GridCells, from: Vector2, to: Vector2, margin: number, mostWeight: number): boolean {
  const { columns, rows, isHexagonal } = cells.lattice
  const slabs = isHexagonal ? HEXAGON_SLABS : SQUARE_SLABS
  const half = 0.5 + margin
  const reach = isHexagonal ? (half * 4) / 3 : half
  const { x: dx, y: dy } = to.sub(from)
  const [top, bottom] = [Math.min(from.y, to.y), Math.max(from.y, to.y)]
  for (let row = Math.max(0, Math.ceil(top - reach)); row <= Math.min(rows - 1, bottom + reach); row++) {
    const a = dy === 0 ? from.x : from.x + (dx * (Math.max(top, row - reach) - from.y)) / dy
    const b = dy === 0 ? to.x : from.x + (dx * (Math.min(bottom, row + reach) - from.y)) / dy
    const last = Math.min(columns - 1, Math.max(a, b) + reach)
    for (let column = Math.max(0, Math.ceil(Math.min(a, b) - reach)); column <= last; column++) {
      const index = row * columns + column
      if (!cells.isSolid(index) && cells.weightOf(index) <= mostWeight) continue
      if (meets(slabs, half, from.x - column, from.y - row, dx, dy)) return false
    }
  }
  return true
}

/**
 * The points that are left once short cuts are taken. A short cut keeps `margin` cells from the walls, and crosses
 * nothing heavier than the lightest cell that it replaces, so it never costs more.
 */
export function smooth(cells: GridCells, points: readonly Vector2[], margin: number): Vector2[] {
  const kept = [points[0]]
  const weights = points.map(({ x, y }) => cells.weightOf(cells.lattice.indexAt(x, y)))
  const clearance = Math.min(margin + LEAST_MARGIN, MOST_MARGIN)
  const sees = (from: number, to: number): boolean => {
    let lightest = Infinity
    for (let i = from + 1; i <= to; i++) lightest = Math.min(lightest, weights[i])
    return isClear(cells, points[from], points[to], clearance, lightest)
  }
  const last = points.length - 1
  for (let from = 0; from < last;) {
    // It doubles its stride and then halves it, since trying each point in turn would be quadratic.
    let [seen, hidden] = [from + 1, last + 1]
    while (hidden - seen > 1) {
      const tried = hidden > last ? Math.min(last, 2 * seen - from) : (seen + hidden) >> 1
      if (sees(from, tried)) seen = tried
      else hidden = tried
    }
    kept.push(points[seen])
    from = seen
  }
  return kept
}
