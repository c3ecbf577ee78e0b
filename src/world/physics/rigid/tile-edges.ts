// The solver snags on any seam in a flat surface. So it is given only the outer edges of a map's tiles, with those that
// lie end to end joined into one, whatever chunks they are from. Everything else reads the cells.
import { winding } from '../../../core/math/winding.ts'
import { ONE_WAY, UNINDEXED } from '../../../generated/world/collision/abi.ts'
import { collisionKernel } from '../../../generated/world/collision/part.ts'
import { type Chunk, CHUNK_MASK, CHUNK_SHIFT, CHUNK_SIDE } from '../../../graphics/tilemap/cells.ts'
import { GRID } from '../../../graphics/tilemap/tile-set.ts'
import { boxPoints } from '../../collision/outline.ts'
import { addPiece } from '../../collision/pieces.ts'
import { type TileCollider, upperSides } from '../../collision/tile-collider.ts'

/** Places closer than the inverse of this, in pixels, are one. */
const PLACES_PER_PIXEL = 64

/** A point at which edges begin or end along a line. Edges that run against each other cancel. */
interface Mark {
  readonly x: number
  readonly y: number
  change: number
}

interface Line {
  readonly isOneWay: boolean
  readonly marks: Map<number, Mark>
  /** The ids of the joined edges' pieces, by their ends. */
  runs: Map<string, number>
}

/** Solid edges run clockwise, and one-way edges from left to right. */
type Edge = [x1: number, y1: number, x2: number, y2: number, isOneWay: boolean]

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

function edgesAround(points: readonly number[]): Edge[] {
  const isClockwise = winding(points) > 0
  const edges: Edge[] = []
  for (let i = 0, j = points.length - 2; i < points.length; j = i, i += 2) {
    const [from, to] = isClockwise ? [j, i] : [i, j]
    edges.push([points[from], points[from + 1], points[to], points[to + 1], false])
  }
  return edges
}

function edgesOf({ codes, column, row }: Chunk, tiles: TileCollider): Edge[] {
  const grid = tiles.layer.tiles.tileSet[GRID]
  const filled = new Array<number>(CHUNK_SIDE).fill(0)
  const edges: Edge[] = []
  for (let i = 0; i < codes.length; i++) {
    if (codes[i] === 0) continue
    for (const solid of tiles.solidsOf(codes[i])) {
      if (solid.fillsCell) {
        filled[i >> CHUNK_SHIFT] |= 1 << (i & CHUNK_MASK)
        continue
      }
      const x = grid.centerX(column + (i & CHUNK_MASK), row + (i >> CHUNK_SHIFT))
      const y = grid.centerY(row + (i >> CHUNK_SHIFT))
      const points = solid.points.map((value, axis) => value + (axis & 1 ? y : x))
      edges.push(...(solid.oneWay ? upperSides(points).map((side) => [...side, true] as Edge) : edgesAround(points)))
    }
  }
  const { x: width, y: height } = grid.size
  for (const [left, top, columns, rows] of mergeIntoBoxes(filled)) {
    edges.push(...edgesAround(boxPoints((column + left) * width, (row + top) * height, columns * width, rows * height)))
  }
  return edges
}

/** One physics layer's joined edges. They are pieces of its collider that no search finds. */
export class TileEdges {
  readonly #tiles: TileCollider
  /** The keys of the chunks that have changed since the last `update`. */
  readonly #edited: Set<number>
  readonly #edges = new Map<number, Edge[]>()
  readonly #lines = new Map<string, Line>()
  readonly #changedLines = new Set<string>()

  constructor(tiles: TileCollider) {
    this.#tiles = tiles
    this.#edited = new Set(tiles.layer.cells.chunks.keys())
  }

  get pieces(): number[] {
    return [...this.#lines.values()].flatMap(({ runs }) => [...runs.values()])
  }

  noteEdits(chunks: Iterable<Chunk>): void {
    for (const { key } of chunks) this.#edited.add(key)
  }

  /** Takes in the edits, and returns the ids of the pieces that have gone and come. */
  update(): { removed: number[]; added: number[] } {
    for (const key of this.#edited) {
      for (const [x1, y1, x2, y2, isOneWay] of this.#edges.get(key) ?? []) this.#addEdge(x2, y2, x1, y1, isOneWay)
      const chunk = this.#tiles.layer.cells.chunks.get(key)
      if (chunk) this.#edges.set(key, edgesOf(chunk, this.#tiles))
      else this.#edges.delete(key)
      for (const edge of this.#edges.get(key) ?? []) this.#addEdge(...edge)
    }
    this.#edited.clear()
    const changes = { removed: [], added: [] }
    for (const key of this.#changedLines) this.#join(key, changes.removed, changes.added)
    this.#changedLines.clear()
    for (const piece of changes.removed) collisionKernel().removePiece(piece)
    return changes
  }

  #addEdge(x1: number, y1: number, x2: number, y2: number, isOneWay: boolean): void {
    if (x1 === x2 && y1 === y2) return
    // A line is named by its slope and where it crosses an axis, and measured along the axis that it is nearer to.
    const isSteep = Math.abs(y2 - y1) > Math.abs(x2 - x1) * 1.001
    const [along1, across1, along2, across2] = isSteep ? [y1, x1, y2, x2] : [x1, y1, x2, y2]
    const slope = (across2 - across1) / (along2 - along1)
    const crossing = (across1 * along2 - across2 * along1) / (along2 - along1)
    const key = `${+isOneWay}${+isSteep} ${Math.round(slope * 1e6)} ${Math.round(crossing * PLACES_PER_PIXEL)}`
    let line = this.#lines.get(key)
    if (!line) this.#lines.set(key, (line = { isOneWay, marks: new Map(), runs: new Map() }))
    addMark(line, along1, x1, y1, 1)
    addMark(line, along2, x2, y2, -1)
    this.#changedLines.add(key)
  }

  /** Runs that have not changed stay in the solver, with their contacts. */
  #join(key: string, removed: number[], added: number[]): void {
    const line = this.#lines.get(key)!
    const old = line.runs
    line.runs = new Map()
    let start: Mark | undefined
    let cover = 0
    for (const [, mark] of [...line.marks].sort(([a], [b]) => a - b)) {
      start ??= mark
      cover += mark.change
      if (cover !== 0) continue
      const points = [start.x, start.y, mark.x, mark.y]
      const ends = points.join()
      const piece =
        old.get(ends) ?? addPiece(this.#tiles.id, { points, radius: 0 }, UNINDEXED | (line.isOneWay ? ONE_WAY : 0))
      line.runs.set(ends, piece)
      if (!old.delete(ends)) added.push(piece)
      start = undefined
    }
    for (const piece of old.values()) removed.push(piece)
    if (line.marks.size === 0) this.#lines.delete(key)
  }
}

function addMark({ marks }: Line, along: number, x: number, y: number, change: number): void {
  const place = Math.round(along * PLACES_PER_PIXEL)
  const mark = marks.get(place)
  if (!mark) marks.set(place, { x, y, change })
  else if ((mark.change += change) === 0) marks.delete(place)
}
