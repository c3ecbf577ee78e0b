import { checkChoice, checkFunction, checkInteger, checkKeys, checkNumber, invalid } from '../../../core/checks.ts'
import { EngineError } from '../../../core/errors.ts'
import { checkVector } from '../../../core/math/check-vector.ts'
import { Rect2, Transform2D, Vector2, type Vector2Like } from '../../../core/math/index.ts'
import { declareProperties } from '../../../core/properties/declare.ts'
import { alive } from '../../../core/scene/nodes/record.ts'
import { RECORD } from '../../../core/scene/nodes/symbols.ts'
import { CELL_STORE } from '../../../graphics/tilemap/cells.ts'
import { TileGrid, type TileLayout, type TileOffsetAxis } from '../../../graphics/tilemap/grid.ts'
import type { TileMapLayer } from '../../../graphics/tilemap/tile-map-layer.ts'
import { GRID } from '../../../graphics/tilemap/tile-set.ts'
import { GridCells } from './grid-cells.ts'
import { checkRegion, Lattice } from './lattice.ts'
import { DIAGONAL_MODES, type DiagonalMode, type GridHeuristic, HEURISTICS, type StepRules } from './moves.ts'
import { smooth } from './smoothing.ts'
import { checkWeight, type TileRules, TileSource } from './tile-source.ts'

/** A grid's cells, once it has caught up with its layer. */
export const CURRENT_CELLS: unique symbol = Symbol('currentCells')
/** From the columns and rows of those cells to the grid's points. */
export const TO_POINTS: unique symbol = Symbol('toPoints')

const CELL_SHAPES = ['square', 'isometricRight', 'isometricDown', 'hexagonal'] as const

/** A cell's outline. The x axis of isometric cells runs up and right (`Right`), or down and right (`Down`). */
export type CellShape = (typeof CELL_SHAPES)[number]

interface CellOptions {
  /** The size of a cell's bounding box, in pixels. A number gives both sides. Default 1. */
  cellSize?: number | Vector2Like
  /** Default `'square'`. */
  cellShape?: CellShape
  /** How hexagons or staggered isometric cells are numbered, as in a `TileSet`. */
  layout?: TileLayout
  /** As in a `TileSet`. Default `'horizontal'`. */
  offsetAxis?: TileOffsetAxis
  /** As in a `TileSet`. Default: half the cell. */
  hexSideLength?: number
}

type SharedOptions = Partial<Pick<AStarGrid2D, 'region' | 'diagonalMode' | 'defaultComputeHeuristic'>>

/** A grid's cells, and any of its properties. */
export interface AStarGridOptions extends CellOptions, SharedOptions {
  offset?: Vector2Like
}

/** What a layer's tiles are to a grid. With no `region`, the grid grows to hold every tile. */
export interface TileGridOptions<Data extends object = Record<string, unknown>>
  extends TileRules<Data>, SharedOptions {}

/** How a smooth path is found. */
export interface SmoothPathOptions {
  /** How far short cuts keep from walls, in pixels, up to half a cell. Default: a quarter of a cell. */
  radius?: number
  /** Whether a goal that cannot be reached gives the way to the nearest cell that can. Default false. */
  allowPartialPath?: boolean
}

/** A grid as a packed scene stores it. Cells go by y and then by x. */
interface StoredGrid {
  options: AStarGridOptions
  solid: Uint8Array
  weights: Float64Array | null
  source: { layer: TileMapLayer; weights: Float64Array; emptyIsSolid: boolean; grows: boolean } | null
}

const SHARED_KEYS = ['region', 'diagonalMode', 'defaultComputeHeuristic']
const KEYS = [...SHARED_KEYS, 'offset', 'cellSize', 'cellShape', 'layout', 'offsetAxis', 'hexSideLength']
const NOT_STORED = { stored: false }

function tilesOf({ cellSize = 1, cellShape = 'square', layout, offsetAxis, hexSideLength }: CellOptions): TileGrid {
  checkChoice('cellShape', cellShape, CELL_SHAPES)
  const shape = cellShape === 'square' || cellShape === 'hexagonal' ? cellShape : 'isometric'
  layout ??= cellShape === 'isometricRight' ? 'diamondRight' : undefined
  return new TileGrid({ tileSize: cellSize, shape, layout, offsetAxis, hexSideLength })
}

function checkId(id: Vector2Like): Vector2Like {
  if (Number.isInteger(id?.x) && Number.isInteger(id.y)) return id
  const { x, y } = checkVector("A cell's id", id)
  const remedy = 'Use getPointId() to find the cell at a point.'
  throw new EngineError('INVALID_ARGUMENT', `A cell's id must be whole numbers, not (${x}, ${y}). ${remedy}`)
}

function checkLayer(layer: TileMapLayer): TileMapLayer {
  if (!layer?.[CELL_STORE]) throw invalid("A grid's layer", 'a TileMapLayer', layer)
  return layer
}

function setCost(cells: GridCells, index: number, weight: number): void {
  cells.setSolid(index, weight === Infinity)
  cells.setWeight(index, weight === Infinity ? 1 : weight)
}

/** Finds the cheapest paths among a rectangle of cells. A cell's id is its x and y, and its point is in pixels. */
export class AStarGrid2D {
  static {
    declareProperties(
      this,
      {
        region: NOT_STORED,
        cellSize: NOT_STORED,
        cellShape: NOT_STORED,
        offset: NOT_STORED,
        diagonalMode: NOT_STORED,
        defaultComputeHeuristic: NOT_STORED,
        'grid:state': { get: (grid) => grid.#store(), set: (grid, stored: StoredGrid) => grid.#restore(stored) },
      },
      { ignorePrivateFields: true },
    )
  }

  #cells!: GridCells
  #cellOptions: CellOptions = {}
  #offset = Vector2.ZERO
  #rules: StepRules = { mode: 'always', heuristic: 'euclidean' }
  #source: TileSource | null = null
  #grows = false
  /** The layer's global transform, when it last had an area. */
  #placement = Transform2D.IDENTITY

  constructor(options: AStarGridOptions = {}) {
    this.#configure(options)
  }

  /** A grid that follows a layer's tiles and its place. Its points are global, and by default its paths cut no corner. */
  static fromTileMap<Data extends object>(layer: TileMapLayer<Data>, options: TileGridOptions<Data> = {}): AStarGrid2D {
    alive(checkLayer(layer as TileMapLayer<never>)[RECORD])
    checkKeys('fromTileMap', options, [...SHARED_KEYS, 'solid', 'weight', 'emptyIsSolid'])
    const { region, diagonalMode = 'onlyIfNoObstacles', defaultComputeHeuristic, ...rules } = options
    for (const key of ['solid', 'weight'] as const) if (rules[key] !== undefined) checkFunction(key, rules[key])
    const grid = new AStarGrid2D({ diagonalMode, defaultComputeHeuristic })
    grid.#source = new TileSource(layer as TileMapLayer<never>, rules as TileRules)
    grid.#grows = region === undefined
    grid.#readLayer(grid.#source, region === undefined ? undefined : checkRegion('region', region))
    return grid
  }

  /** The layer that it follows, or null. */
  get layer(): TileMapLayer | null {
    return this.#source && !this.#source.layer.isFreed ? this.#source.layer : null
  }

  /** Its cells: at most 2,048 squared. Those that stay inside keep their state. Default: none. */
  get region(): Rect2 {
    return this[CURRENT_CELLS]().lattice.region
  }
  set region(region: Rect2) {
    this.#layOut(this[CURRENT_CELLS]().lattice.tiles, checkRegion('region', region))
    this.#grows = false
  }

  /** The size of a cell's bounding box, in pixels. Default (1, 1). */
  get cellSize(): Vector2 {
    return this[CURRENT_CELLS]().lattice.tiles.size
  }
  set cellSize(cellSize: Vector2Like) {
    this.#reshape({ cellSize })
  }

  /** Default `'square'`. */
  get cellShape(): CellShape {
    const { shape, layout } = this[CURRENT_CELLS]().lattice.tiles
    if (shape !== 'isometric') return shape
    return layout === 'diamondRight' ? 'isometricRight' : 'isometricDown'
  }
  set cellShape(cellShape: CellShape) {
    this.#reshape({ cellShape })
  }

  /** Added to every point, in pixels. With none, square cell (0, 0) is centred on the origin. Default (0, 0). */
  get offset(): Vector2 {
    return this.#offset
  }
  set offset(offset: Vector2Like) {
    this.#offset = checkVector('offset', offset)
  }

  /** Hexagons ignore it. Default `'always'`, or `'onlyIfNoObstacles'` from a tile map. */
  get diagonalMode(): DiagonalMode {
    return this.#rules.mode
  }
  set diagonalMode(mode: DiagonalMode) {
    this.#rules = { ...this.#rules, mode: checkChoice('diagonalMode', mode, DIAGONAL_MODES) }
    this.#cells.setRules(this.#rules)
  }

  /** How paths measure a diagonal step. Default `'euclidean'`. */
  get defaultComputeHeuristic(): GridHeuristic {
    return this.#rules.heuristic
  }
  set defaultComputeHeuristic(heuristic: GridHeuristic) {
    this.#rules = { ...this.#rules, heuristic: checkChoice('defaultComputeHeuristic', heuristic, HEURISTICS) }
    this.#cells.setRules(this.#rules)
  }

  /** Reads the layer afresh, for when `solid` or `weight` would answer differently. Every other change applies at once. */
  update(): void {
    if (!this.layer) return
    const cells = this[CURRENT_CELLS]()
    this.#source!.learnTiles(true)
    cells.lattice.forEach(cells.lattice.region, (index, id) => setCost(cells, index, this.#source!.weightAt(id)))
  }

  /** Empties the region, lets go of the layer, and gives the memory back at once. */
  clear(): void {
    this.#source = null
    this.#placement = Transform2D.IDENTITY
    this.#layOut(tilesOf(this.#cellOptions), new Rect2())
  }

  /** Whether a cell is in the region. */
  isInBounds(x: number, y: number): boolean {
    return this.isInBoundsv({ x, y })
  }

  /** Whether a cell is in the region. */
  isInBoundsv(id: Vector2Like): boolean {
    return this.region.hasPoint(checkId(id))
  }

  /** Cells outside the region are solid. */
  isPointSolid(id: Vector2Like): boolean {
    const cells = this[CURRENT_CELLS]()
    return cells.isSolid(cells.lattice.indexOf(checkId(id)))
  }

  /** On a grid that follows a layer, this lasts until that cell's tile changes. */
  setPointSolid(id: Vector2Like, solid = true): void {
    this[CURRENT_CELLS]().setSolid(this.#indexInside(id), Boolean(solid))
  }

  /** As `setPointSolid`, for the cells of a rectangle that are in the region. */
  fillSolidRegion(region: Rect2, solid = true): void {
    const cells = this[CURRENT_CELLS]()
    cells.lattice.forEach(checkRegion('region', region), (index) => cells.setSolid(index, Boolean(solid)))
  }

  /** The factor on the length of a step into a cell. Default 1. */
  getPointWeightScale(id: Vector2Like): number {
    return this[CURRENT_CELLS]().weightOf(this.#indexInside(id))
  }

  /** From 0 to 1,000,000. On a grid that follows a layer, this lasts until that cell's tile changes. */
  setPointWeightScale(id: Vector2Like, weightScale: number): void {
    this[CURRENT_CELLS]().setWeight(this.#indexInside(id), checkWeight(weightScale))
  }

  /** As `setPointWeightScale`, for the cells of a rectangle that are in the region. */
  fillWeightScaleRegion(region: Rect2, weightScale: number): void {
    const cells = this[CURRENT_CELLS]()
    checkWeight(weightScale)
    cells.lattice.forEach(checkRegion('region', region), (index) => cells.setWeight(index, weightScale))
  }

  /** The centre of a cell, in pixels. */
  getPointPosition(id: Vector2Like): Vector2 {
    const { lattice } = this[CURRENT_CELLS]()
    return this[TO_POINTS]().apply(lattice.placeOf(checkId(id)))
  }

  /** The cell that holds a point, in the region or not. */
  getPointId(point: Vector2Like): Vector2 {
    const { lattice } = this[CURRENT_CELLS]()
    return lattice.cellAt(this[TO_POINTS]().applyInverse(checkVector('point', point)))
  }

  /**
   * The cells of a cheapest path, both ends included. It is empty if `from` is solid, or if `to` cannot be reached,
   * where `allowPartialPath` gives the way to the nearest cell that can.
   */
  getIdPath(from: Vector2Like, to: Vector2Like, allowPartialPath = false): Vector2[] {
    const path = this.#findPath(from, to, allowPartialPath)
    const { lattice } = this.#cells
    const ids = new Array<Vector2>(path.length)
    for (let i = 0; i < path.length; i++) ids[i] = lattice.cellOf(path[i])
    return ids
  }

  /** As `getIdPath`, with the centre of each cell in pixels. */
  getPointPath(from: Vector2Like, to: Vector2Like, allowPartialPath = false): Vector2[] {
    const { lattice } = this[CURRENT_CELLS]()
    const toPoints = this[TO_POINTS]()
    return Array.from(this.#findPath(from, to, allowPartialPath), (index) => toPoints.apply(lattice.placeAt(index)))
  }

  /**
   * A path from one point to another, in pixels, straightened wherever there is a line of sight. From inside a wall or
   * outside the grid, it first goes to the nearest open cell. It is empty if there is no way.
   */
  getSmoothPath(from: Vector2Like, to: Vector2Like, options: SmoothPathOptions = {}): Vector2[] {
    const { radius, allowPartialPath = false } = checkKeys('getSmoothPath', options, ['radius', 'allowPartialPath'])
    const ends = [checkVector('from', from), checkVector('to', to)]
    const cells = this[CURRENT_CELLS]()
    const { lattice } = cells
    const toPoints = this[TO_POINTS]()
    const [first, last] = ends.map((point) => toPoints.applyInverse(point))
    const margin = radius === undefined ? 0.25 : checkNumber('radius', radius, 0) / lattice.narrowestCell(toPoints)
    const start = cells.nearestOpen(first.x, first.y)
    if (start === 0) return []
    const path = cells.findPath(start, lattice.nearestPlace(last.x, last.y), allowPartialPath)
    if (path.length === 0) return []

    const startsInside = start === lattice.indexAt(first.x, first.y)
    const arrives = path.at(-1) === lattice.indexAt(last.x, last.y)
    const centers = Array.from(path.subarray(Number(startsInside)), (index) => lattice.placeAt(index))
    const places = smooth(cells, [first, ...centers, ...(arrives ? [last] : [])], margin)
    return places.map((place) => (place === first ? ends[0] : place === last ? ends[1] : toPoints.apply(place)))
  }

  [CURRENT_CELLS](): GridCells {
    const source = this.#source
    if (!source) return this.#cells
    if (source.layer.isFreed) return this.#cells
    if (source.isUnread) this.#readLayer(source, this.#grows ? undefined : this.#cells.lattice.region)
    else if (source.isEdited) this.#readEdits(source)
    return this.#cells
  }

  [TO_POINTS](): Transform2D {
    const { tiles, toPixels } = this.#cells.lattice
    const placement = this.layer?.globalTransform
    if (placement && Number.isFinite(1 / placement.determinant)) this.#placement = placement
    // As in Godot, a square cell's point is its id times its size, and not half a cell further as in a tile map.
    const shift = !this.#source && tiles.shape === 'square' ? this.#offset.sub(tiles.size.div(2)) : this.#offset
    return this.#placement.mul(new Transform2D(1, 0, 0, 1, shift.x, shift.y)).mul(toPixels)
  }

  #findPath(from: Vector2Like, to: Vector2Like, allowsPartial: boolean): Int32Array {
    const cells = this[CURRENT_CELLS]()
    const start = cells.lattice.indexOf(checkId(from))
    const goal = cells.lattice.placeOf(checkId(to))
    return cells.isSolid(start) ? new Int32Array() : cells.findPath(start, goal, allowsPartial)
  }

  #indexInside(id: Vector2Like): number {
    const { lattice } = this.#cells
    const index = lattice.indexOf(checkId(id))
    if (index !== 0) return index
    const { x, y, width, height } = lattice.region
    const problem = `The cell (${id.x}, ${id.y}) is outside the grid's ${width} x ${height} cells from (${x}, ${y}).`
    throw new EngineError('INVALID_ARGUMENT', `${problem} Check it with isInBoundsv(), or widen the region.`)
  }

  #configure(options: AStarGridOptions): void {
    checkKeys('AStarGrid2D', options, KEYS)
    const { region = new Rect2(), offset = Vector2.ZERO, diagonalMode, defaultComputeHeuristic, ...cell } = options
    this.#offset = checkVector('offset', offset)
    const tiles = tilesOf(cell)
    this.#layOut(tiles, checkRegion('region', region), false)
    this.#cellOptions = { ...cell, cellSize: tiles.size }
    this.diagonalMode = diagonalMode ?? 'always'
    this.defaultComputeHeuristic = defaultComputeHeuristic ?? 'euclidean'
  }

  #reshape(changes: CellOptions): void {
    if (this.#source) {
      throw new EngineError('INVALID_ARGUMENT', "This grid has its layer's cells. Change the layer's tileSet instead.")
    }
    const options = { ...this.#cellOptions, ...changes }
    const tiles = tilesOf(options)
    this.#layOut(tiles, this.#cells.lattice.region)
    this.#cellOptions = { ...options, cellSize: tiles.size }
  }

  /** Replaces the cells. Those that are new, or all unless it `keepsCells`, are as the layer says or else open. */
  #layOut(tiles: TileGrid, region: Rect2, keepsCells = true): void {
    const old = this.#cells as GridCells | undefined
    const source = this.layer && this.#source
    const cells = new GridCells(new Lattice(tiles, region), this.#rules)
    cells.lattice.forEach(region, (index, id) => {
      const oldIndex = keepsCells ? old!.lattice.indexOf(id) : 0
      if (oldIndex === 0) return setCost(cells, index, source?.weightAt(id) ?? 1)
      cells.setSolid(index, old!.isSolid(oldIndex))
      cells.setWeight(index, old!.weightOf(oldIndex))
    })
    old?.release()
    this.#cells = cells
  }

  #readLayer(source: TileSource, region = source.layer.getUsedRect()): void {
    source.learnTiles()
    this.#layOut(source.layer.tileSet?.[GRID] ?? tilesOf({}), region, false)
    source.markRead()
    this[TO_POINTS]()
  }

  #readEdits(source: TileSource): void {
    source.learnTiles()
    const cells = this.#cells
    const { lattice } = cells
    let { region } = lattice
    for (const id of source.takeEdits()) {
      const index = lattice.indexOf(id)
      const area = new Rect2(id.x, id.y, 1, 1)
      if (index !== 0) setCost(cells, index, source.weightAt(id))
      else if (this.#grows) region = region.width > 0 ? region.merge(area) : area
    }
    if (region !== lattice.region) this.#layOut(lattice.tiles, region)
  }

  #store(): StoredGrid {
    const cells = this[CURRENT_CELLS]()
    const { region, offset, diagonalMode, defaultComputeHeuristic, layer } = this
    const solid = new Uint8Array(region.width * region.height)
    const weights = new Float64Array(solid.length)
    let count = 0
    cells.lattice.forEach(region, (index) => {
      solid[count] = Number(cells.isSolid(index))
      weights[count++] = cells.weightOf(index)
    })
    const source = this.#source!
    return {
      options: { ...this.#cellOptions, region, offset, diagonalMode, defaultComputeHeuristic },
      solid,
      weights: weights.some((weight) => weight !== 1) ? weights : null,
      source: layer && {
        layer,
        weights: Float64Array.from(source.weights),
        emptyIsSolid: source.rules.emptyIsSolid ?? false,
        grows: this.#grows,
      },
    }
  }

  #restore({ options, solid, weights, source }: StoredGrid): void {
    this.#source = null
    this.#configure(options)
    const { region } = this
    checkInteger("The number of a grid's cells", solid?.length, region.width * region.height)
    if (source) {
      const tileWeights = Array.from(source.weights, (weight) => (weight === Infinity ? weight : checkWeight(weight)))
      this.#source = new TileSource(checkLayer(source.layer), { emptyIsSolid: source.emptyIsSolid }, tileWeights)
      this.#grows = source.grows
      this.#readLayer(this.#source, region)
    }
    const cells = this.#cells
    let count = 0
    cells.lattice.forEach(region, (index) => {
      cells.setSolid(index, solid[count] !== 0)
      cells.setWeight(index, weights ? checkWeight(weights[count]) : 1)
      count++
    })
  }
}
