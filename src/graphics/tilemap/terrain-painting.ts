import { checkChoice, checkInteger, checkNumber, invalid } from '../../core/checks.ts'
import { Rect2, type Vector2Like } from '../../core/math/index.ts'
import { checkAlive, errorAt } from '../custom-nodes/custom-node2d.ts'
import { Cells, FURTHEST_CELL } from './cells.ts'
import { markCell, pieceAt, terrainAt, TerrainMender } from './terrain-mender.ts'
import { NO_TERRAIN, type Terrains, terrainsOf } from './terrain-rules.ts'
import { TileMapLayer } from './tile-map-layer.ts'

/** More takes many seconds, and is a mistake such as pixels for cells. */
const LARGEST_PAINTING = 2048 * 2048
/** Mending looks at the neighbours of neighbours, each up to two steps away. */
const FURTHEST_PAINTED = FURTHEST_CELL - 4

/** One cell, any number of them, or a rectangle that is measured in cells. */
export type TerrainCells = Vector2Like | Iterable<Vector2Like> | Rect2

/** Paints cells with a terrain of the layer's tile set, and mends the tiles around them. */
export function paintTerrain<Data extends object>(
  layer: TileMapLayer<Data>,
  cells: TerrainCells,
  terrain: string,
): void {
  const [painted, terrains] = open(layer)
  if (terrains.names.length === 0) throw errorAt(layer, 'WRONG_TILE_SET', 'has no terrains. Add some to its tileSet.')
  paint(painted, terrains, cells, terrains.names.indexOf(checkChoice('The terrain', terrain, terrains.names)) + 1)
}

/** Empties cells, whatever they hold, and mends the terrain tiles around them. */
export function eraseTerrain<Data extends object>(layer: TileMapLayer<Data>, cells: TerrainCells): void {
  paint(...open(layer), cells, NO_TERRAIN)
}

/** The terrain that a cell was painted with, or else the one that its tile shows, or null. */
export function getTerrain<Data extends object>(layer: TileMapLayer<Data>, cell: Vector2Like): string | null {
  const [painted, { rules, names }] = open(layer)
  checkCell(cell)
  const terrain = rules.map((set) => terrainAt(painted, set, cell)).find((found) => found !== NO_TERRAIN)
  return terrain ? names[terrain - 1] : null
}

function open(given: unknown): [TileMapLayer, Terrains] {
  if (!(given instanceof TileMapLayer)) throw invalid('The layer', 'a TileMapLayer', given)
  const layer = given as TileMapLayer
  checkAlive(layer)
  if (!layer.tileSet) throw errorAt(layer, 'WRONG_TILE_SET', 'has no terrains. Set its tileSet first.')
  return [layer, terrainsOf(layer.tileSet)]
}

function paint(layer: TileMapLayer, { rules }: Terrains, cells: TerrainCells, terrain: number): void {
  const edited = gather(cells)
  // The sets whose cells are painted over have borders to mend too.
  const touched = new Set(rules.filter((set) => set.has(terrain)))
  edited.forEach((x, y) => {
    const cell = { x, y }
    for (const set of rules)
      if (!touched.has(set) && (pieceAt(layer, set, cell) || terrainAt(layer, set, cell))) touched.add(set)
    markCell(layer, cell, terrain)
  })
  for (const set of touched) new TerrainMender(layer, set).mendAround(edited)
}

function checkCell(cell: Vector2Like): void {
  checkInteger("A cell's x", cell?.x, -FURTHEST_PAINTED, FURTHEST_PAINTED)
  checkInteger("A cell's y", cell.y, -FURTHEST_PAINTED, FURTHEST_PAINTED)
}

/** Checks all the cells before any is changed. */
function gather(cells: TerrainCells): Cells {
  const gathered = new Cells()
  const isMany = typeof cells === 'object' && cells !== null && Symbol.iterator in cells
  for (const cell of cells instanceof Rect2 ? cellsIn(cells) : isMany ? cells : [cells]) {
    checkCell(cell)
    gathered.set(cell.x, cell.y, 1)
  }
  return gathered
}

function* cellsIn({ x, y, width, height }: Rect2): Iterable<Vector2Like> {
  const count = checkInteger('width', width, 0) * checkInteger('height', height, 0)
  checkNumber('The number of cells to paint', count, 0, LARGEST_PAINTING)
  for (let i = 0; i < count; i++) yield { x: x + (i % width), y: y + Math.floor(i / width) }
}
