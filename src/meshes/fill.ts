import earcut from 'earcut'
import { clamp, TAU, Vector2 } from '../math/index.ts'
import type { GeometryBuilder } from './geometry-builder.ts'
import { setRoom, smoothEdge } from './smooth-edges.ts'

/** How far a round edge may stray from its circle, in the node's pixels. */
const ROUNDNESS = 0.04
const LONGEST_STEP = TAU / 32
const SHORTEST_STEP = TAU / 512

/** How many straight pieces make an arc look round. */
export function arcSteps(radius: number, sweep: number): number {
  const step = clamp(Math.sqrt((8 * ROUNDNESS) / radius), SHORTEST_STEP, LONGEST_STEP)
  return Math.max(1, Math.ceil(Math.abs(sweep) / step))
}

/** The points of an arc, with both its ends. */
export function arcPoints(center: Vector2, radius: number, start: number, sweep: number): Vector2[] {
  const steps = arcSteps(radius, sweep)
  return Array.from({ length: steps + 1 }, (_, i) => center.add(Vector2.fromAngle(start + (sweep * i) / steps, radius)))
}

/**
 * Fills an outline, convex or not, that goes round either way. `vertices` has the builder's vertex for each point.
 * `room` is half the shape's thickness, where the caller knows better than an estimate.
 */
export function fill(
  builder: GeometryBuilder,
  points: readonly Vector2[],
  vertices: readonly number[],
  smooth: boolean,
  room?: number,
): void {
  const corners = triangulate(points)
  for (let i = 0; i < corners.length; i += 3) {
    builder.triangle(vertices[corners[i]], vertices[corners[i + 1]], vertices[corners[i + 2]])
  }
  if (!smooth || corners.length === 0) return
  const { area, thickness } = measure(points)
  for (const vertex of vertices) setRoom(builder, vertex, room ?? thickness)
  smoothEdge(builder, area > 0 ? vertices : [...vertices].reverse())
}

/** Three indices into `points` for each triangle. */
export function triangulate(points: readonly Vector2[]): number[] {
  return earcut(points.flatMap(({ x, y }) => [x, y]))
}

/** An outline's signed area, and an estimate of half its thickness. */
function measure(points: readonly Vector2[]): { area: number; thickness: number } {
  let area = 0
  let perimeter = 0
  points.forEach((point, i) => {
    const next = points[(i + 1) % points.length]
    area += point.sub(points[0]).cross(next.sub(points[0])) / 2
    perimeter += point.distanceTo(next)
  })
  return { area, thickness: Math.abs(area) / perimeter }
}

/** Adds triangles between the builder's first vertices, which are at `points`. Only edges that none share are smoothed. */
export function addTriangles(
  builder: GeometryBuilder,
  points: readonly Vector2[],
  corners: readonly number[],
  smooth: boolean,
): void {
  /** For each vertex, those that it has an outer edge to. */
  const edges = points.map(() => new Set<number>())
  for (let i = 0; i < corners.length; i += 3) {
    const triangle = corners.slice(i, i + 3)
    builder.triangle(triangle[0], triangle[1], triangle[2])
    if (!smooth) continue
    if (measure(triangle.map((corner) => points[corner])).area < 0) triangle.reverse()
    triangle.forEach((from, side) => {
      const to = triangle[(side + 1) % 3]
      if (!edges[to].delete(from)) edges[from].add(to)
    })
  }
  for (let start = 0; start < points.length; start++) {
    const loop: number[] = []
    for (let from = start; edges[from].size > 0;) {
      const [to] = edges[from]
      edges[from].delete(to)
      loop.push(from)
      from = to
    }
    if (loop.length < 3) continue
    const { thickness } = measure(loop.map((vertex) => points[vertex]))
    for (const vertex of loop) setRoom(builder, vertex, thickness || 0)
    smoothEdge(builder, loop)
  }
}
