// Cuts an outline into triangles. Earcut takes only simple ones, so one that crosses itself is first cut into loops.
import earcut, { deviation } from 'earcut'
import { EngineError } from '../../core/errors.ts'
import { Vector2 } from '../../core/math/index.ts'

/** A point of an outline: `along` the way from the corner `edge` to the next one, from 0 to 1. */
export interface Crossing {
  readonly edge: number
  readonly along: number
}

export interface Triangulation {
  /** Three for each triangle. Indices past the outline's own corners go on into `crossings`. */
  readonly corners: readonly number[]
  readonly crossings: readonly Crossing[]
}

/** A closed part of an outline, which crosses neither itself nor another. */
interface Loop {
  readonly indices: readonly number[]
  readonly points: readonly Vector2[]
  readonly area: number
}

/** The share of an outline's area by which its triangles may be off through rounding. */
const ROUNDING = 1e-6
/** As a share of an outline's size. */
const NUDGE = 1e-7
/** Nesting the loops takes quadratic time. */
const MOST_CROSSINGS = 5000

/** Covers all that an outline goes round, by the non-zero rule, as a canvas fills it. */
export function triangulate(points: readonly Vector2[]): Triangulation {
  const flat = flatten(points)
  const corners = earcut(flat)
  // Edges that cross just at a corner show only in the area.
  const fitsArea = (): boolean => corners.length > 0 && deviation(flat, null, 2, corners) < ROUNDING
  const isSimple = points.length < 4 || (fitsArea() && crossingsOf(points).length === 0)
  return isSimple ? { corners, crossings: [] } : untangle(nudged(points))
}

/** Positive if the outline goes clockwise on screen. */
export function signedArea(points: readonly Vector2[]): number {
  const [origin] = points
  return points.reduce((sum, point, i) => sum + point.sub(origin).cross(after(points, i).sub(origin)) / 2, 0)
}

/** Where a crossing of this outline lies. */
export const placeOf = (points: readonly Vector2[], { edge, along }: Crossing): Vector2 =>
  points[edge].lerp(after(points, edge), along)

const after = <T>(ring: readonly T[], i: number): T => ring[(i + 1) % ring.length]
const flatten = (points: readonly Vector2[]): number[] => points.flatMap(({ x, y }) => [x, y])

/** Moves each corner a hair in a way of its own, so that none lies on another edge, and edges either cross or miss. */
function nudged(points: readonly Vector2[]): Vector2[] {
  const size = points.reduce((most, point) => Math.max(most, point.distanceTo(points[0])), 0)
  return points.map((point, i) => point.sub(points[0]).add(Vector2.fromAngle(i * i, size * NUDGE * (1 + 1 / (i + 1)))))
}

/** In pairs: each crossing on one of its edges, and then on the other. */
function crossingsOf(points: readonly Vector2[]): Crossing[] {
  const edges = points
    .map((from, edge) => {
      const to = after(points, edge)
      return { edge, from, way: to.sub(from), left: Math.min(from.x, to.x), right: Math.max(from.x, to.x) }
    })
    .sort((a, b) => a.left - b.left)
  const crossings: Crossing[] = []
  edges.forEach((a, i) => {
    for (let j = i + 1; j < edges.length && edges[j].left <= a.right; j++) {
      const b = edges[j]
      if ((a.edge + 1) % edges.length === b.edge || (b.edge + 1) % edges.length === a.edge) continue
      const gap = b.from.sub(a.from)
      const alongA = gap.cross(b.way) / a.way.cross(b.way)
      const alongB = gap.cross(a.way) / a.way.cross(b.way)
      if (alongA > 0 && alongA < 1 && alongB > 0 && alongB < 1)
        crossings.push({ edge: a.edge, along: alongA }, { edge: b.edge, along: alongB })
    }
    if (crossings.length > MOST_CROSSINGS * 2) {
      const problem = `A polygon's edges cross more than ${MOST_CROSSINGS} times. List its corners in order round it.`
      throw new EngineError('INVALID_ARGUMENT', problem)
    }
  })
  return crossings
}

/** Follows the outline, but turns on to the other edge at each crossing. The loops come largest first. */
function loopsOf(points: readonly Vector2[], crossings: readonly Crossing[]): Loop[] {
  const stops = [...points.map((_, edge) => ({ edge, along: 0 })), ...crossings]
  const order = [...stops.keys()].sort((a, b) => stops[a].edge - stops[b].edge || stops[a].along - stops[b].along)
  const otherEdge = (stop: number): number =>
    stop < points.length ? stop : points.length + ((stop - points.length) ^ 1)
  const next = new Map(order.map((stop, i) => [otherEdge(stop), after(order, i)]))
  const loops: Loop[] = []
  for (const [start] of next) {
    const indices: number[] = []
    for (let stop = start; next.has(stop);) {
      indices.push(stop)
      const following = next.get(stop)!
      next.delete(stop)
      stop = following
    }
    const places = indices.map((stop) => placeOf(points, stops[stop]))
    loops.push({ indices, points: places, area: signedArea(places) })
  }
  return loops.sort((a, b) => Math.abs(b.area) - Math.abs(a.area))
}

function encloses({ points }: Loop, { x, y }: Vector2): boolean {
  return points.reduce((isInside, from, i) => {
    const to = after(points, i)
    return isInside !== (from.y > y !== to.y > y && x < from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y))
  }, false)
}

function untangle(points: readonly Vector2[]): Triangulation {
  const crossings = crossingsOf(points)
  /** For each filled region, its outer loop and then its holes. */
  const regions: Loop[][] = []
  /** The loops so far, smallest first, with how often the outline goes round what lies just inside each. */
  const placed: { loop: Loop; winding: number; region: Loop[] }[] = []
  for (const loop of loopsOf(points, crossings)) {
    const probe = loop.points[0].lerp(loop.points[1], 0.5)
    const around = placed.find((other) => encloses(other.loop, probe))
    const winding = (around?.winding ?? 0) + Math.sign(loop.area)
    const region = around?.winding ? around.region : [loop]
    if (!around?.winding) regions.push(region)
    else if (winding === 0) region.push(loop)
    placed.unshift({ loop, winding, region })
  }
  const corners = regions.flatMap((loops) => {
    const indices = loops.flatMap((loop) => loop.indices)
    let start = 0
    const holeStarts = loops.slice(0, -1).map((loop) => (start += loop.indices.length))
    return earcut(flatten(loops.flatMap((loop) => loop.points)), holeStarts).map((i) => indices[i])
  })
  return { corners, crossings }
}
