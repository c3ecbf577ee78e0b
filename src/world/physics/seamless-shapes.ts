// The solver snags on any seam in a flat surface. So it is given only the outer edges of the pieces, with those that
// lie end to end joined into one, whatever chunks they are from. Queries see the pieces themselves, which are filled.
import { checkNumber } from '../../core/checks.ts'
import { Vector2 } from '../../core/math/index.ts'
import { winding } from '../../core/math/winding.ts'
import type { Node2D } from '../../core/scene/nodes/node2d.ts'
import type { StaticChunk, StaticShapes, StaticShapesOptions } from '../../core/scene/nodes/static-shapes.ts'
import { RECORD } from '../../core/scene/nodes/symbols.ts'
import { type Attachment, Body, type OutlineSource } from './body.ts'
import { boxPoints, convexPieces, type Outline } from './outline.ts'
import { type Space, spaceOf } from './space.ts'
import { isBeingFreed, signalFreeing } from './touches.ts'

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
  /** The joined edges that the solver has, by their ends. */
  runs: Map<string, OutlineSource>
}

type EdgeVisitor = (x1: number, y1: number, x2: number, y2: number, isOneWay: boolean) => void

function groupsOfFour(numbers: readonly number[] = []): [number, number, number, number][] {
  return Array.from({ length: numbers.length / 4 }, (_, i) => numbers.slice(i * 4, i * 4 + 4) as never)
}

class Chunk implements OutlineSource {
  readonly shape = null
  readonly #polygons: (readonly number[])[]
  readonly #ledges: [number, number, number, number][]

  constructor({ boxes, outlines = [], oneWayEdges }: StaticChunk) {
    this.#polygons = [...groupsOfFour(boxes).map((box) => boxPoints(...box)), ...outlines.map((points) => [...points])]
    this.#ledges = groupsOfFour(oneWayEdges)
    for (const points of [...this.#polygons, ...this.#ledges]) for (const n of points) checkNumber('A coordinate', n)
  }

  outlines(): Outline[] {
    return [
      ...this.#polygons.flatMap(convexPieces).map((points): Outline => ({ points, radius: 0, only: 'queries' })),
      ...this.#ledges.map((points): Outline => ({ points, radius: 0, only: 'queries', oneWay: Vector2.UP })),
    ]
  }

  /** Solid edges come clockwise, and one-way edges from left to right. */
  forEachEdge(visit: EdgeVisitor): void {
    for (const points of this.#polygons) {
      const isClockwise = winding(points) > 0
      for (let i = 0, j = points.length - 2; i < points.length; j = i, i += 2) {
        const [from, to] = isClockwise ? [j, i] : [i, j]
        visit(points[from], points[from + 1], points[to], points[to + 1], false)
      }
    }
    for (const [x1, y1, x2, y2] of this.#ledges) {
      if (x1 < x2) visit(x1, y1, x2, y2, true)
      else visit(x2, y2, x1, y1, true)
    }
  }
}

export class SeamlessShapes implements StaticShapes, Attachment {
  readonly #space: Space
  readonly #body: Body
  readonly #chunks = new Map<number | string, Chunk>()
  readonly #lines = new Map<string, Line>()
  readonly #changedLines = new Set<string>()

  constructor(node: Node2D, { collisionLayer = 1, friction = 1, bounce = 0 }: StaticShapesOptions) {
    this.#space = spaceOf(node[RECORD])
    this.#body = new Body(node, false)
    this.#body.layer = collisionLayer >>> 0
    this.#body.friction = friction
    this.#body.bounce = bounce
    this.#space.add(this.#body)
  }

  setChunk(key: number | string, pieces: StaticChunk | null): void {
    const chunk = pieces && new Chunk(pieces)
    const old = this.#chunks.get(key)
    if (old) {
      old.forEachEdge((x1, y1, x2, y2, isOneWay) => this.#addEdge(x2, y2, x1, y1, isOneWay))
      this.#body.removeSource(old)
      this.#chunks.delete(key)
    }
    if (chunk) {
      chunk.forEachEdge((...edge) => this.#addEdge(...edge))
      this.#body.noteSource(chunk)
      this.#chunks.set(key, chunk)
    }
    this.#space.unattached.add(this)
  }

  defer(update: () => void): void {
    this.#space.deferred.add(update)
  }

  /** A node that lives on may be solid again by the next step, so its exits wait for that step, or for its freeing. */
  dispose(): void {
    const { node, record, space } = this.#body
    space?.remove(this.#body)
    if (!isBeingFreed(record)) return
    for (const { monitor } of this.#space.bodies) {
      const known = monitor?.reported.get(node)
      if (known) signalFreeing(known)
    }
  }

  attach(): void {
    if (!this.#body.space) return
    for (const key of this.#changedLines) this.#join(key, this.#lines.get(key)!)
    this.#changedLines.clear()
    this.#space.rigidOf(this.#body)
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
  #join(key: string, line: Line): void {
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
      line.runs.set(ends, old.get(ends) ?? this.#addRun(points, line.isOneWay))
      old.delete(ends)
      start = undefined
    }
    for (const run of old.values()) this.#body.removeSource(run)
    if (line.marks.size === 0) this.#lines.delete(key)
  }

  #addRun(points: number[], isOneWay: boolean): OutlineSource {
    const outline: Outline = { points, radius: 0, only: 'solver', oneWay: isOneWay ? Vector2.UP : undefined }
    const run = { shape: null, outlines: () => [outline] }
    this.#body.noteSource(run)
    return run
  }
}

function addMark({ marks }: Line, along: number, x: number, y: number, change: number): void {
  const place = Math.round(along * PLACES_PER_PIXEL)
  const mark = marks.get(place)
  if (!mark) marks.set(place, { x, y, change })
  else if ((mark.change += change) === 0) marks.delete(place)
}
