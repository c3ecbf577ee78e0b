import type { Vector2 } from '../../core/math/index.ts'
import type { QuadStyle } from '../custom-nodes/quads.ts'
import type { Strip, Strips } from '../custom-nodes/strips.ts'
import type { BlendMode } from '../draw-lists/quads.ts'
import { type Chunk, CHUNK_MASK, CHUNK_SHIFT } from './cells.ts'
import type { OrientedTiles } from './oriented-tiles.ts'
import { GRID } from './tile-set.ts'

/** What all the patches of a layer are drawn with. A change takes a new object. */
export interface Brush {
  readonly orientedTiles: OrientedTiles
  readonly ySort: boolean
  /** Whether the order of rows shows. If not, a chunk is one strip. */
  readonly byRows: boolean
  readonly blendMode: BlendMode
}

/** The cells of a chunk that share a strip. */
interface Run {
  readonly row: number
  readonly ySortOrigin: number
  readonly zIndex: number
  readonly strip: Strip
  /** Indices into the chunk. */
  readonly cells: number[]
}

/** A chunk that some camera sees, as quads. */
export class Patch {
  /** When one of its animated tiles next changes. */
  dueAt = Infinity
  readonly #chunk: Chunk
  readonly #strips: Strips
  readonly #brush: Brush
  #runs: Run[] = []
  #version = -1
  #anchor: Vector2 | null = null

  constructor(chunk: Chunk, strips: Strips, brush: Brush) {
    this.#chunk = chunk
    this.#strips = strips
    this.#brush = brush
  }

  /** Brings the quads up to date. They are measured from `anchor`, a point of the layer. */
  draw(anchor: Vector2, time: number): void {
    const isEdited = this.#version !== this.#chunk.version
    if (!isEdited && anchor === this.#anchor) return
    if (isEdited) this.#sortIntoRuns()
    this.#version = this.#chunk.version
    this.#anchor = anchor
    for (const { strip, cells } of this.#runs) {
      strip.setOrigin(anchor.x, anchor.y)
      strip.count = cells.length
    }
    this.#write(time, true)
  }

  animate(time: number): void {
    if (time >= this.dueAt) this.#write(time, false)
  }

  dispose(): void {
    for (const { strip } of this.#runs) strip.close()
  }

  #sortIntoRuns(): void {
    const { codes } = this.#chunk
    const { orientedTiles, ySort, byRows } = this.#brush
    for (const run of this.#runs) run.cells.length = 0
    let run: Run | undefined
    for (let i = 0; i < codes.length; i++) {
      if (codes[i] === 0) continue
      const { tile } = orientedTiles.of(codes[i])
      const row = this.#chunk.row + (byRows ? i >> CHUNK_SHIFT : 0)
      const ySortOrigin = ySort ? tile.ySortOrigin : 0
      if (!run || !isRunFor(run, row, ySortOrigin, tile.zIndex)) run = this.#runFor(row, ySortOrigin, tile.zIndex)
      run.cells.push(i)
    }
    for (const { strip, cells } of this.#runs) if (cells.length === 0) strip.close()
    this.#runs = this.#runs.filter(({ cells }) => cells.length > 0)
  }

  #runFor(row: number, ySortOrigin: number, zIndex: number): Run {
    const known = this.#runs.find((run) => isRunFor(run, row, ySortOrigin, zIndex))
    if (known) return known
    const y = this.#brush.orientedTiles.tileSet[GRID].centerY(row) + ySortOrigin
    const strip = this.#strips.open({ row, column: this.#chunk.column, y, zIndex })
    const run = { row, ySortOrigin, zIndex, strip, cells: [] }
    this.#runs.push(run)
    return run
  }

  #write(time: number, stillTilesToo: boolean): void {
    const { codes, column, row } = this.#chunk
    const { orientedTiles, blendMode } = this.#brush
    const style: QuadStyle = { color: undefined, transpose: false, blendMode }
    const grid = orientedTiles.tileSet[GRID]
    const anchor = this.#anchor!
    this.dueAt = Infinity
    for (const { strip, cells } of this.#runs) {
      for (let quad = 0; quad < cells.length; quad++) {
        const index = cells[quad]
        const oriented = orientedTiles.of(codes[index])
        if (!stillTilesToo && oriented.pictures.length === 1) continue
        const phase = oriented.pictures.length === 1 ? 0 : time % oriented.period
        const { texture, x, y, width, height, end } = oriented.pictureAt(phase)
        const cellRow = row + (index >> CHUNK_SHIFT)
        const left = grid.centerX(column + (index & CHUNK_MASK), cellRow) - anchor.x + x
        style.color = oriented.tile.modulate
        style.transpose = oriented.isTransposed
        strip.set(quad, texture, left, grid.centerY(cellRow) - anchor.y + y, width, height, style)
        if (oriented.pictures.length > 1) this.dueAt = Math.min(this.dueAt, time - phase + end)
      }
    }
  }
}

function isRunFor(run: Run, row: number, ySortOrigin: number, zIndex: number): boolean {
  return run.row === row && run.ySortOrigin === ySortOrigin && run.zIndex === zIndex
}
