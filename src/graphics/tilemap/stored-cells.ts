// A layer's cells as packed scenes store them.
import { invalid } from '../../core/checks.ts'
import type { Vector2, Vector2Like } from '../../core/math/index.ts'
import {
  ORIENTATION_BITS,
  ORIENTATION_MASK,
  packOrientation,
  type TileOrientation,
  unpackOrientation,
} from './orientation.ts'
import type { Tile } from './tile.ts'

/** Set it after `tileSet`, to an `Int32Array` with x, y and `cellCode` for each filled cell. */
export const CELLS = 'tile:cells'

/** What storing needs of a layer. */
interface CellHolder {
  readonly tileSet: { readonly tiles: readonly Tile[] } | null
  getUsedCells(): Vector2[]
  getCell(cell: Vector2Like): Tile | null
  getCellOrientation(cell: Vector2Like): TileOrientation
  setCell(cell: Vector2Like, tile: Tile, orientation: TileOrientation): void
  clearCells(): void
}

export function cellCode(tile: Tile, orientation?: TileOrientation): number {
  return (tile.id << ORIENTATION_BITS) | packOrientation(orientation)
}

export function getCells(layer: CellHolder): Int32Array {
  const used = layer.getUsedCells()
  const cells = new Int32Array(used.length * 3)
  used.forEach((cell, i) =>
    cells.set([cell.x, cell.y, cellCode(layer.getCell(cell)!, layer.getCellOrientation(cell))], i * 3),
  )
  return cells
}

export function setCells(layer: CellHolder, cells: unknown): void {
  if (!(cells instanceof Int32Array)) throw invalid('The cells', 'an Int32Array', cells)
  const orientations = Array.from({ length: ORIENTATION_MASK + 1 }, (_, bits) => unpackOrientation(bits))
  layer.clearCells()
  for (let i = 0; i < cells.length; i += 3) {
    const code = cells[i + 2]
    const tile = layer.tileSet?.tiles[code >> ORIENTATION_BITS] as Tile
    layer.setCell({ x: cells[i], y: cells[i + 1] }, tile, orientations[code & ORIENTATION_MASK])
  }
}
