import { winding } from '../../core/math/winding.ts'
import type { Node2D } from '../../core/scene/nodes/node2d.ts'
import { createStaticShapes, type StaticChunk, type StaticShapes } from '../../core/scene/nodes/static-shapes.ts'
import { type Cells, type Chunk, CHUNK_MASK, CHUNK_SHIFT, CHUNK_SIDE } from './cells.ts'
import type { OrientedTiles } from './oriented-tiles.ts'
import { GRID } from './tile-set.ts'

/** Covers the set bits of a chunk's rows with few boxes, given as column, row, width and height. It clears them. */
function mergeIntoBoxes(rows: number[]): number[][] {
  const boxes: number[][] = []
  for (let row = 0; row < CHUNK_SIDE; row++) {
    while (rows[row] !== 0) {
      const lowest = rows[row] & -rows[row]
      const run = rows[row] & ~(rows[row] + lowest)
      let end = row
      while (end < CHUNK_SIDE && (rows[end] & run) === run) rows[end++] &= ~run
      boxes.push([31 - Math.clz32(lowest), row, Math.clz32(lowest) - Math.clz32(run) + 1, end - row])
    }
  }
  return boxes
}

/** The sides of a polygon that face up, as x1, y1, x2 and y2 for each. */
function upperSides(points: readonly number[], area: number): number[] {
  const sides: number[] = []
  for (let i = 0, j = points.length - 2; i < points.length; j = i, i += 2) {
    if ((points[i] - points[j]) * area > 0) sides.push(points[j], points[j + 1], points[i], points[i + 1])
  }
  return sides
}

function piecesOf(
  { codes, column, row }: Chunk,
  orientedTiles: OrientedTiles,
  physicsLayer: number,
): StaticChunk | null {
  const grid = orientedTiles.tileSet[GRID]
  const filled = new Array<number>(CHUNK_SIDE).fill(0)
  const outlines: number[][] = []
  const oneWayEdges: number[] = []
  for (let i = 0; i < codes.length; i++) {
    if (codes[i] === 0) continue
    for (const solid of orientedTiles.of(codes[i]).solids) {
      if (solid.physicsLayer !== physicsLayer) continue
      if (solid.fillsCell) {
        filled[i >> CHUNK_SHIFT] |= 1 << (i & CHUNK_MASK)
        continue
      }
      const x = grid.centerX(column + (i & CHUNK_MASK), row + (i >> CHUNK_SHIFT))
      const y = grid.centerY(row + (i >> CHUNK_SHIFT))
      const points = solid.points.map((value, axis) => value + (axis & 1 ? y : x))
      if (solid.oneWay) oneWayEdges.push(...upperSides(points, winding(solid.points)))
      else outlines.push(points)
    }
  }
  const { x: width, y: height } = grid.size
  const boxes = mergeIntoBoxes(filled).flatMap(([left, top, columns, rows]) => [
    (column + left) * width,
    (row + top) * height,
    columns * width,
    rows * height,
  ])
  return boxes.length + outlines.length + oneWayEdges.length > 0 ? { boxes, outlines, oneWayEdges } : null
}

/** Hands a layer's polygons to the game's physics, chunk by chunk, while the layer is in a tree. */
export class TileCollision {
  readonly #cells: Cells
  readonly #orientedTiles: OrientedTiles
  /** By physics layer. */
  readonly #shapes: readonly StaticShapes[]
  readonly #edited = new Set<number>()

  private constructor(cells: Cells, orientedTiles: OrientedTiles, shapes: readonly StaticShapes[]) {
    this.#cells = cells
    this.#orientedTiles = orientedTiles
    this.#shapes = shapes
    cells.onEdit = ({ key }) => this.#noteEdit(key)
    for (const key of cells.chunks.keys()) this.#noteEdit(key)
  }

  /** Null if the game has no physics. */
  static start(layer: Node2D, cells: Cells, orientedTiles: OrientedTiles): TileCollision | null {
    const shapes = orientedTiles.tileSet.physicsLayers.flatMap((options) => createStaticShapes(layer, options) ?? [])
    return shapes.length > 0 ? new TileCollision(cells, orientedTiles, shapes) : null
  }

  dispose(): void {
    this.#edited.clear()
    this.#cells.onEdit = null
    for (const shapes of this.#shapes) shapes.dispose()
  }

  #noteEdit(key: number): void {
    this.#edited.add(key)
    this.#shapes[0].defer(this.#flush)
  }

  readonly #flush = (): void => {
    for (const key of this.#edited) {
      this.#edited.delete(key)
      const chunk = this.#cells.chunks.get(key)
      this.#shapes.forEach((shapes, i) => shapes.setChunk(key, chunk ? piecesOf(chunk, this.#orientedTiles, i) : null))
    }
  }
}
