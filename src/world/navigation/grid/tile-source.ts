import { checkNumber } from '../../../core/checks.ts'
import type { Vector2, Vector2Like } from '../../../core/math/index.ts'
import { CELL_STORE, type Cells, type Chunk, CHUNK_MASK, CHUNK_SHIFT } from '../../../graphics/tilemap/cells.ts'
import type { TileMapLayer } from '../../../graphics/tilemap/tile-map-layer.ts'
import { GRID, type TileSet } from '../../../graphics/tilemap/tile-set.ts'
import type { Tile } from '../../../graphics/tilemap/tile.ts'

/** What tiles are to a grid. Each function is asked once for each tile of the set, and again by `update`. */
export interface TileRules<Data extends object = Record<string, unknown>> {
  /** Default: the tile has collision. */
  solid?: (tile: Tile<Data>) => boolean
  /** The weight scale of the tile's cells. Default 1. */
  weight?: (tile: Tile<Data>) => number
  /** Whether a cell with no tile is solid, as beyond the edge of a floor. Default false. */
  emptyIsSolid?: boolean
}

const MOST_WEIGHT = 1e6

export const checkWeight = (weight: number): number => checkNumber('A weight scale', weight, 0, MOST_WEIGHT)

/** Reads a layer for a grid. It finds edits by comparing, so the layer does not know of the grid, or pay for it. */
export class TileSource {
  readonly layer: TileMapLayer
  readonly rules: TileRules
  /** By tile id: its weight, or Infinity if it is solid. */
  weights: number[]
  #tileSet: TileSet | null
  #store: Cells | null = null
  #version = 0
  readonly #seen = new Map<number, Chunk>()

  constructor(layer: TileMapLayer, rules: TileRules, weights: number[] = []) {
    this.layer = layer
    this.rules = rules
    this.weights = weights
    this.#tileSet = layer.tileSet
  }

  /** Whether the layer must be read from the start: it has not been yet, or has another tile set. */
  get isUnread(): boolean {
    return this.#store !== this.layer[CELL_STORE]
  }

  get isEdited(): boolean {
    return this.#version !== this.layer[CELL_STORE].version
  }

  /** Asks the rules about the tiles that are new, or about all. If one throws, nothing has changed. */
  learnTiles(again = false): void {
    const { tileSet } = this.layer
    const { solid = (tile) => tile.collision.length > 0, weight = () => 1 } = this.rules
    const known = again || tileSet !== this.#tileSet ? [] : this.weights
    const rest = tileSet?.tiles.slice(known.length) ?? []
    this.weights = known.concat(rest.map((tile) => (solid(tile) ? Infinity : checkWeight(weight(tile)))))
    this.#tileSet = tileSet
  }

  weightAt(cell: Vector2Like): number {
    const tile = this.layer.getCell(cell)
    if (tile) return this.weights[tile.id]
    return this.rules.emptyIsSolid ? Infinity : 1
  }

  /** Takes the layer's cells as they are for read. */
  markRead(): void {
    this.#store = this.layer[CELL_STORE]
    this.#version = this.#store.version
    this.#seen.clear()
    for (const chunk of this.#store.chunks.values()) this.#remember(chunk)
  }

  /** The cells that have changed since they were last read. */
  takeEdits(): Vector2[] {
    const { chunks, version } = this.layer[CELL_STORE]
    const edited: Vector2[] = []
    const compare = ({ column, row, codes }: Chunk, other?: Chunk): void =>
      codes.forEach((code, i) => {
        if (code === (other?.codes[i] ?? 0)) return
        edited.push(this.#tileSet![GRID].cellOf(column + (i & CHUNK_MASK), row + (i >> CHUNK_SHIFT)))
      })
    for (const seen of this.#seen.values()) {
      if (chunks.has(seen.key)) continue
      compare(seen)
      this.#seen.delete(seen.key)
    }
    for (const chunk of chunks.values()) {
      if (chunk.version <= this.#version) continue
      compare(chunk, this.#seen.get(chunk.key))
      this.#remember(chunk)
    }
    this.#version = version
    return edited
  }

  #remember(chunk: Chunk): void {
    this.#seen.set(chunk.key, { ...chunk, codes: chunk.codes.slice() })
  }
}
