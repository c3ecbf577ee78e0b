import { type Rect2, Vector2 } from '../../core/math/index.ts'
import type { Strips } from '../custom-nodes/strips.ts'
import type { BlendMode } from '../draw-lists/quads.ts'
import { type Cells, type Chunk, CHUNK_SIDE, FURTHEST_CELL } from './cells.ts'
import type { OrientedTiles } from './oriented-tiles.ts'
import { type Brush, Patch } from './patch.ts'
import { GRID } from './tile-set.ts'

/**
 * All the quads in a view are measured from one anchor, so neighbours get the very same corners on the GPU and no seam
 * opens. It stays within this many pixels of the view's centre, which keeps them precise as floats.
 */
const ANCHOR_RANGE = 4096

/** One camera's part of the map: the first places of its first and last chunks. */
interface Window {
  readonly bounds: readonly [left: number, top: number, right: number, bottom: number]
  readonly anchor: Vector2
}

function chunkStart(place: number): number {
  const limit = 4 * FURTHEST_CELL
  return Math.floor(Math.max(-limit, Math.min(place, limit)) / CHUNK_SIDE) * CHUNK_SIDE
}

const isSameWindow = (a: Window, b: Window): boolean =>
  a.anchor === b.anchor && a.bounds.every((place, i) => place === b.bounds[i])

/** Keeps quads for the chunks that cameras see, and for no others, while a layer is in a tree. */
export class TileDrawer {
  /** The seconds for which tiles have been animated. */
  time = 0
  readonly #cells: Cells
  #brush: Brush
  #patches = new Map<Chunk, Patch>()
  #windows: readonly Window[] = []
  #version = -1
  #paletteSize = 0

  constructor(cells: Cells, orientedTiles: OrientedTiles) {
    this.#cells = cells
    this.#brush = { orientedTiles, ySort: false, byRows: false, blendMode: 'normal' }
  }

  draw(strips: Strips, areas: readonly Rect2[], ySort: boolean, blendMode: BlendMode): void {
    this.#chooseBrush(ySort, blendMode)
    const old = this.#windows
    const windows: Window[] = []
    for (const area of areas) windows.push(this.#windowOver(area, [...windows, ...old]))
    const hasMoved = windows.length !== old.length || windows.some((window, i) => !isSameWindow(window, old[i]))
    if (hasMoved || this.#version !== this.#cells.version) this.#show(strips, windows)
    for (const patch of this.#patches.values()) patch.animate(this.time)
  }

  dropPatches(): void {
    for (const patch of this.#patches.values()) patch.dispose()
    this.#patches.clear()
    this.#version = -1
  }

  #chooseBrush(ySort: boolean, blendMode: BlendMode): void {
    const { palette } = this.#cells
    const old = this.#brush
    const { orientedTiles } = old
    if (palette.size > this.#paletteSize) {
      for (const code of [...palette].slice(this.#paletteSize)) orientedTiles.note(code)
      this.#paletteSize = palette.size
    }
    const byRows = ySort || orientedTiles.overlaps
    if (ySort === old.ySort && byRows === old.byRows && blendMode === old.blendMode) return
    this.#brush = { orientedTiles, ySort, byRows, blendMode }
    this.dropPatches()
  }

  #windowOver(area: Rect2, others: readonly Window[]): Window {
    const { reach, tileSet } = this.#brush.orientedTiles
    const grid = tileSet[GRID]
    const { pitch, size } = grid
    const { x, y } = area.center
    const stagger = grid.shape === 'square' ? 0 : 0.5
    const near = others.find(({ anchor }) => Math.max(Math.abs(anchor.x - x), Math.abs(anchor.y - y)) <= ANCHOR_RANGE)
    return {
      anchor: near?.anchor ?? new Vector2(Math.round(x / size.x) * size.x, Math.round(y / size.y) * size.y),
      bounds: [
        chunkStart(Math.ceil((area.x - reach.right - size.x / 2) / pitch.x - stagger)),
        chunkStart(Math.ceil((area.y - reach.bottom - size.y / 2) / pitch.y)),
        chunkStart((area.right - reach.x - size.x / 2) / pitch.x),
        chunkStart((area.bottom - reach.y - size.y / 2) / pitch.y),
      ],
    }
  }

  #show(strips: Strips, windows: readonly Window[]): void {
    const anchors = new Map<Chunk, Vector2>()
    for (const { bounds, anchor } of windows) {
      for (const chunk of this.#cells.within(...bounds)) if (!anchors.has(chunk)) anchors.set(chunk, anchor)
    }
    for (const [chunk, patch] of this.#patches) {
      if (anchors.has(chunk)) continue
      patch.dispose()
      this.#patches.delete(chunk)
    }
    for (const [chunk, anchor] of anchors) {
      if (!this.#patches.has(chunk)) this.#patches.set(chunk, new Patch(chunk, strips, this.#brush))
      this.#patches.get(chunk)!.draw(anchor, this.time)
    }
    this.#windows = windows
    this.#version = this.#cells.version
  }
}
