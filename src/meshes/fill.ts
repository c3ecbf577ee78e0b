import earcut from 'earcut'
import { clamp, TAU, Vector2 } from '../math/index.ts'
import type { GeometryBuilder } from './geometry.ts'

/** How far a round edge may stray from its circle, in the node's pixels. */
const ROUNDNESS = 0.04
const LONGEST_STEP = TAU / 32
const SHORTEST_STEP = TAU / 512

/** How many straight pieces make an arc look round. */
export function arcSteps(radius: number, sweep: number): number {
  return Math.max(
    1,
    Math.ceil(Math.abs(sweep) / clamp(Math.sqrt((8 * ROUNDNESS) / radius), SHORTEST_STEP, LONGEST_STEP)),
  )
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
  const corners = earcut(points.flatMap(({ x, y }) => [x, y]))
  for (let i = 0; i < corners.length; i += 3) {
    builder.triangle(vertices[corners[i]], vertices[corners[i + 1]], vertices[corners[i + 2]])
  }
  if (!smooth || corners.length === 0) return
  let area = 0
  let perimeter = 0
  points.forEach((point, i) => {
    const next = points[(i + 1) % points.length]
    area += point.sub(points[0]).cross(next.sub(points[0])) / 2
    perimeter += point.distanceTo(next)
  })
  builder.smooth(area > 0 ? vertices : [...vertices].reverse(), () => room ?? Math.abs(area) / perimeter)
}
