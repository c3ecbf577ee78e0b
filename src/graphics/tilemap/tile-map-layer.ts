import { checkInteger, checkNumber, invalid } from '../../core/checks.ts'
import { Rect2, Vector2, type Vector2Like } from '../../core/math/index.ts'
import { checkProperty, declareProperties } from '../../core/properties/index.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { ON_PROCESS } from '../../core/scene/nodes/symbols.ts'
import { checkAlive, errorAt } from '../custom-nodes/custom-node2d.ts'
import { ON_ENTER_TREE, ON_EXIT_TREE, ON_FREE, ON_VIEW } from '../custom-nodes/hooks.ts'
import { StripNode2D } from '../custom-nodes/strip-node2d.ts'
import type { Strips } from '../custom-nodes/strips.ts'
import { BLEND_MODES, type BlendMode } from '../draw-lists/quads.ts'
import { CELL_STORE, Cells, FURTHEST_CELL } from './cells.ts'
import type { TileGrid, Point } from './grid.ts'
import { ORIENTATION_MASK, packOrientation, type TileOrientation, unpackOrientation } from './orientation.ts'
import { codeOf, idOf, OrientedTiles } from './oriented-tiles.ts'
import { getPainted, PAINTED, setPainted } from './painted-cells.ts'
import { CELLS, getCells, setCells } from './stored-cells.ts'
import { TileCollision } from './tile-collision.ts'
import { TileDrawer } from './tile-drawer.ts'
import { GRID, TileSet } from './tile-set.ts'
import { Tile } from './tile.ts'

declare module '../../core/errors.ts' {
  interface ErrorCodes {
    /** A `TileMapLayer` has no tile set, or was given a tile of another. */
    WRONG_TILE_SET: true
  }
}

/** About a gigabyte. More is a mistake, such as pixels for cells, that would take the page down. */
const LARGEST_FILL = 16384 * 16384

const place: Point = { x: 0, y: 0 }

const checkCell = (what: string, value: number): number => checkInteger(what, value, -FURTHEST_CELL, FURTHEST_CELL)

/** An unbounded grid of cells, each of which is empty or holds a tile. Its children draw in front of the tiles. */
export class TileMapLayer<Data extends object = Record<string, unknown>> extends StripNode2D {
  static {
    declareProperties(
      this,
      {
        tileSet: 'resource',
        collisionEnabled: 'boolean',
        blendMode: { kind: 'string', choices: BLEND_MODES },
        [CELLS]: { get: getCells, set: setCells },
        'tile:terrains': { get: getPainted, set: setPainted },
        terrainSeed: 'integer',
      },
      { fixedDefaults: true, ignorePrivateFields: true },
    )
  }

  /** Decides which variants `paintTerrain` lays from now on. A whole number. Default 0. */
  terrainSeed = 0;
  [PAINTED]: Cells | null = null
  #tileSet: TileSet<Data> | null = null
  #cells = new Cells()
  #blendMode: BlendMode = 'normal'
  #collisionEnabled = true
  #isEntered = false
  #orientedTiles: OrientedTiles | null = null
  #drawer: TileDrawer | null = null
  /** The last one is kept after it has stopped, since physics must still hear of the layer's freeing. */
  #collision: TileCollision | null = null

  constructor(options?: Omit<Options<TileMapLayer>, 'tileSet'> & { tileSet?: TileSet<Data> | null }) {
    super()
    applyOptions<TileMapLayer>(this as TileMapLayer<never>, options as Options<TileMapLayer>)
  }

  /** The grid and the tiles. With another set, each cell takes the tile of the same `id`, if there is one. */
  get tileSet(): TileSet<Data> | null {
    return this.#tileSet
  }
  set tileSet(tileSet: TileSet<Data> | null) {
    if (tileSet !== null && !(tileSet instanceof TileSet)) throw invalid('tileSet', 'a TileSet or null', tileSet)
    if (tileSet === this.#tileSet) return
    const cells = new Cells()
    this.#cells.forEach((column, row, code) => {
      if (!tileSet?.tiles[idOf(code)]) return
      const { x, y } = this.#grid().cellOf(column, row)
      tileSet[GRID].placeOf(x, y, place)
      cells.set(place.x, place.y, code)
    })
    this.#stop()
    this.#tileSet = tileSet
    this.#cells = cells
    this[PAINTED] = null
    this.#start()
  }

  /** Whether tiles' polygons are solid, in a game that has physics. Default true. */
  get collisionEnabled(): boolean {
    return this.#collisionEnabled
  }
  set collisionEnabled(enabled: boolean) {
    if (enabled === this.#collisionEnabled) return
    this.#collisionEnabled = enabled
    this.#renewCollision()
  }

  /** How the tiles' colours combine with what is behind them. Default `'normal'`. */
  get blendMode(): BlendMode {
    return this.#blendMode
  }
  set blendMode(mode: BlendMode) {
    this.#blendMode = checkProperty(this, 'blendMode', mode)
  }

  get [CELL_STORE](): Cells {
    return this.#cells
  }

  /** Lays a tile in a cell, or with null empties it. */
  setCell(cell: Vector2Like, tile: Tile<Data> | null, orientation?: TileOrientation): void {
    const code = this.#codeFor(tile, orientation)
    const { x, y } = this.#placeOf(cell)
    this.#cells.set(x, y, code)
    this[PAINTED]?.set(cell.x, cell.y, 0)
  }

  /** As `setCell`, for every cell of a rectangle that is measured in cells: at most 16,384 squared of them. */
  fillCells({ x, y, width, height }: Rect2, tile: Tile<Data> | null, orientation?: TileOrientation): void {
    const code = this.#codeFor(tile, orientation)
    const right = checkCell('The right of the cells', checkCell('x', x) + checkInteger('width', width, 0))
    const bottom = checkCell('The bottom of the cells', checkCell('y', y) + checkInteger('height', height, 0))
    checkNumber('The number of cells to fill', width * height, 0, LARGEST_FILL)
    const grid = this.#grid()
    for (let cellY = y; cellY < bottom; cellY++) {
      for (let cellX = x; cellX < right; cellX++) {
        grid.placeOf(cellX, cellY, place)
        this.#cells.set(place.x, place.y, code)
        this[PAINTED]?.set(cellX, cellY, 0)
      }
    }
  }

  /** Empties every cell. */
  clearCells(): void {
    checkAlive(this)
    this.#cells.clear()
    this[PAINTED] = null
  }

  /** The tile in a cell, or null. */
  getCell(cell: Vector2Like): Tile<Data> | null {
    const code = this.#codeAt(cell)
    return code === 0 ? null : this.#tileSet!.tiles[idOf(code)]
  }

  /** The orientation that a cell was set with. */
  getCellOrientation(cell: Vector2Like): Required<TileOrientation> {
    return unpackOrientation(this.#codeAt(cell) & ORIENTATION_MASK)
  }

  /** The filled cells, or those that hold `tile`, by y and then by x. */
  getUsedCells(tile?: Tile<Data>): Vector2[] {
    const id = tile && idOf(this.#codeFor(tile))
    const used: Vector2[] = []
    this.#cells.forEach((column, row, code) => {
      if (id === undefined || id === idOf(code)) used.push(this.#grid().cellOf(column, row))
    })
    return used.sort((a, b) => a.y - b.y || a.x - b.x)
  }

  /** The smallest rectangle, in cells, that holds the filled ones. It has no size if there are none. */
  getUsedRect(): Rect2 {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
    this.#cells.forEach((column, row) => {
      const { x, y } = this.#grid().cellOf(column, row)
      left = Math.min(left, x)
      top = Math.min(top, y)
      right = Math.max(right, x + 1)
      bottom = Math.max(bottom, y + 1)
    })
    return left < right ? new Rect2(left, top, right - left, bottom - top) : new Rect2()
  }

  /** The four or six cells that share a side with this one, clockwise, filled or not. */
  getSurroundingCells(cell: Vector2Like): Vector2[] {
    const { x, y } = this.#placeOf(cell)
    return this.#grid().neighborsOf(x, y)
  }

  /** The centre of a cell, in the layer's own pixels. */
  mapToLocal(cell: Vector2Like): Vector2 {
    const { x, y } = this.#placeOf(cell)
    return new Vector2(this.#grid().centerX(x, y), this.#grid().centerY(y))
  }

  /** The cell that holds a point of the layer's own space. */
  localToMap({ x, y }: Vector2Like): Vector2 {
    return this.#grid().cellAt(checkNumber('x', x), checkNumber('y', y))
  }

  override [ON_ENTER_TREE](): void {
    this.#isEntered = true
    this.#start()
  }

  override [ON_EXIT_TREE](): void {
    this.#isEntered = false
    this.#stop()
  }

  override [ON_FREE](): void {
    this.#collision?.dispose()
  }

  override [ON_PROCESS](dt: number): void {
    if (this.#drawer) this.#drawer.time += dt
  }

  override [ON_VIEW](strips: Strips, areas: readonly Rect2[]): void {
    this.#drawer?.draw(strips, areas, this.ySort, this.#blendMode)
  }

  #start(): void {
    if (!this.#isEntered || !this.#tileSet) return
    this.#orientedTiles = new OrientedTiles(this.#tileSet)
    this.#drawer = new TileDrawer(this.#cells, this.#orientedTiles)
    this.#renewCollision()
  }

  #stop(): void {
    this.#drawer?.dropPatches()
    this.#drawer = this.#orientedTiles = null
    this.#renewCollision()
  }

  #renewCollision(): void {
    this.#collision?.dispose()
    if (this.#collisionEnabled && this.#orientedTiles)
      this.#collision = new TileCollision(this, this.#cells, this.#orientedTiles)
  }

  #grid(): TileGrid {
    if (this.#tileSet) return this.#tileSet[GRID]
    throw errorAt(this, 'WRONG_TILE_SET', 'has no grid yet. Set its tileSet first.')
  }

  #placeOf(cell: Vector2Like): Point {
    return this.#grid().placeOf(checkCell("A cell's x", cell?.x), checkCell("A cell's y", cell.y), place)
  }

  #codeAt(cell: Vector2Like): number {
    if (!this.#tileSet) return 0
    const { x, y } = this.#placeOf(cell)
    return this.#cells.get(x, y)
  }

  #codeFor(tile: Tile<Data> | null, orientation?: TileOrientation): number {
    checkAlive(this)
    if (tile === null) return 0
    if (!(tile instanceof Tile)) throw invalid('tile', 'a Tile, from addTile(), or null', tile)
    if (tile.tileSet === this.#tileSet) return codeOf(tile, packOrientation(orientation))
    throw errorAt(this, 'WRONG_TILE_SET', "cannot hold that tile. Make the tile's set the layer's tileSet.")
  }
}
