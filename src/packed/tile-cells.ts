// A tile map's cells are not one of its properties, so scenes store them as if they were.
import { invalid } from '../checks.ts'
import type { Node } from '../scene/node.ts'
import { ORIENTATION_BITS, ORIENTATION_MASK, packOrientation, unpackOrientation } from '../tilemap/orientation.ts'
import type { Tile, TileMapLayer, TileOrientation } from '../tilemap/index.ts'

/** Set it after `tileSet`, to an `Int32Array` with x, y and `cellCode` for each filled cell. */
export const CELLS = 'tile:cells'

export function cellCode(tile: Tile, orientation?: TileOrientation): number {
  return (tile.id << ORIENTATION_BITS) | packOrientation(orientation)
}

export function hasCells(node: Node): node is TileMapLayer {
  return 'getUsedCells' in node && 'tileSet' in node
}

export function getCells(layer: TileMapLayer): Int32Array {
  const used = layer.getUsedCells()
  const cells = new Int32Array(used.length * 3)
  used.forEach((cell, i) =>
    cells.set([cell.x, cell.y, cellCode(layer.getCell(cell)!, layer.getCellOrientation(cell))], i * 3),
  )
  return cells
}

export function setCells(this: Node, cells: unknown): void {
  if (!(cells instanceof Int32Array)) throw invalid('The cells', 'an Int32Array', cells)
  const layer = this as TileMapLayer
  const orientations = Array.from({ length: ORIENTATION_MASK + 1 }, (_, bits) => unpackOrientation(bits))
  layer.clearCells()
  for (let i = 0; i < cells.length; i += 3) {
    const code = cells[i + 2]
    const tile = layer.tileSet?.tiles[code >> ORIENTATION_BITS] as Tile
    layer.setCell({ x: cells[i], y: cells[i + 1] }, tile, orientations[code & ORIENTATION_MASK])
  }
}
