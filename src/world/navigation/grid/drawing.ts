// Grids and fields for `NavigationDebugDraw2D`. `view` is in the world, and `pixel` is a screen pixel's size there.
import { boundsAfter } from '../../../core/math/bounds.ts'
import { Color, type Rect2, Vector2 } from '../../../core/math/index.ts'
import type { Pen } from '../../../graphics/meshes/pen.ts'
import { type AStarGrid2D, CURRENT_CELLS, TO_POINTS } from './astar-grid2d.ts'
import type { FlowField } from './flow-field.ts'

const WALL = /* @__PURE__ */ new Color(1, 0.25, 0.25, 0.45)
const HEAVY = /* @__PURE__ */ new Color(1, 0.6, 0.1, 0.4)
const LIGHT = /* @__PURE__ */ new Color(0.3, 0.65, 1, 0.4)
const OPEN = /* @__PURE__ */ new Color(1, 1, 1, 0.15)
const WAY_COLOR = 0x5ee06a
/** From further away, only every second cell is drawn, or every third, so that the cost has a bound. */
const MOST_CELLS = 4096

/** Visits the cells of the region that are in view. `spacing` is how many cells apart they are. */
function forEachInView(
  grid: AStarGrid2D,
  view: Rect2,
  visit: (index: number, center: Vector2, spacing: number) => void,
) {
  const { lattice } = grid[CURRENT_CELLS]()
  const toPoints = grid[TO_POINTS]()
  const seen = boundsAfter(view, (corner) => toPoints.applyInverse(corner)).grow(1)
  const [left, top] = [Math.max(1, seen.x), Math.max(1, seen.y)]
  const [right, bottom] = [Math.min(lattice.columns - 1, seen.right), Math.min(lattice.rows - 1, seen.bottom)]
  if (left >= right || top >= bottom) return
  const spacing = Math.ceil(Math.sqrt(((right - left) * (bottom - top)) / MOST_CELLS))
  for (let y = Math.ceil(top / spacing) * spacing; y < bottom; y += spacing) {
    for (let x = Math.ceil(left / spacing) * spacing; x < right; x += spacing) {
      if (lattice.region.hasPoint(lattice.cellAt({ x, y })))
        visit(y * lattice.columns + x, toPoints.apply({ x, y }), spacing)
    }
  }
}

export function drawGrid(pen: Pen, grid: AStarGrid2D, view: Rect2, pixel: number): void {
  const cells = grid[CURRENT_CELLS]()
  const { tiles, toPixels } = cells.lattice
  const fromTiles = grid[TO_POINTS]().mul(toPixels.inverse())
  const flat = tiles.outline()
  const corners = Array.from({ length: flat.length / 2 }, (_, i) =>
    fromTiles.applyBasis(new Vector2(flat[2 * i], flat[2 * i + 1])),
  )
  forEachInView(grid, view, (index, center, spacing) => {
    const weight = cells.weightOf(index)
    const fill = cells.isSolid(index) ? WALL : weight > 1 ? HEAVY : weight < 1 ? LIGHT : undefined
    const outline = corners.map((corner) => center.add(corner.mul(spacing)))
    pen.polygon(outline, fill ? { fill } : { stroke: OPEN, width: pixel })
  })
}

export function drawField(pen: Pen, field: FlowField, view: Rect2, pixel: number): void {
  const { grid } = field
  drawGrid(pen, grid, view, pixel)
  const cells = grid[CURRENT_CELLS]()
  const side = cells.lattice.narrowestCell(grid[TO_POINTS]())
  forEachInView(grid, view, (index, center, spacing) => {
    if (cells.isSolid(index)) return
    const along = field.directionAt(center).mul(side * spacing * 0.35)
    if (along.equals(Vector2.ZERO)) return
    const across = new Vector2(-along.y, along.x).mul(0.3)
    const tail = center.sub(along)
    pen.polygon([center.add(along), tail.add(across), tail.sub(across)], { fill: WAY_COLOR })
  })
}
