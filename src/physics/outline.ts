import earcut from 'earcut'
import { type Transform2D, Vector2 } from '../math/index.ts'
import { winding } from '../math/winding.ts'
import { EPSILON, type Hull } from './geometry.ts'

/** One convex piece of a shape. */
export interface Outline extends Hull {
  /** The unit direction from which alone the piece stops things. */
  readonly oneWay?: Vector2
  /** How deep in a one-way piece something may be, and still stand on it. */
  readonly oneWayMargin?: number
  /** The piece is a vast box whose first edge stands for an endless one. */
  readonly isBoundary?: boolean
  /** Who sees the piece. Default: both. */
  readonly only?: 'queries' | 'solver'
}

export const DEFAULT_ONE_WAY_MARGIN = 1
const OVAL_CORNERS = 24

export function boxPoints(left: number, top: number, width: number, height: number): number[] {
  return [left, top, left + width, top, left + width, top + height, left, top + height]
}

/** Whether a transform keeps circles round. */
export function keepsShape({ a, b, c, d }: Transform2D): boolean {
  const size = a * a + b * b
  return Math.abs(a * c + b * d) + Math.abs(size - c * c - d * d) <= size * EPSILON
}

/** A polygon that stands in for a circle or a capsule. */
export function corners({ points, radius }: Hull): readonly number[] {
  if (radius === 0) return points
  const start = new Vector2(points[0], points[1])
  const end = new Vector2(points.at(-2), points.at(-1))
  const facing = start.angleToPoint(end) - Math.PI / 2
  const half = OVAL_CORNERS / 2
  const result: number[] = []
  for (const [side, center] of [end, start].entries()) {
    for (let i = 0; i < half + Number(points.length > 2); i++) {
      const { x, y } = center.add(Vector2.fromAngle(facing + (side + i / half) * Math.PI, radius))
      result.push(x, y)
    }
  }
  return result
}

export function transformOutline(outline: Outline, transform: Transform2D): Outline {
  const { a, b, c, d, tx, ty } = transform
  const isRound = keepsShape(transform)
  const source = isRound ? outline.points : corners(outline)
  const points: number[] = []
  for (let i = 0; i < source.length; i += 2) {
    points.push(a * source[i] + c * source[i + 1] + tx, b * source[i] + d * source[i + 1] + ty)
  }
  const radius = isRound ? outline.radius * Math.sqrt(a * a + b * b) : 0
  const { oneWay, oneWayMargin, isBoundary, only } = outline
  return { points, radius, oneWay: oneWay && transform.applyBasis(oneWay).normalized(), oneWayMargin, isBoundary, only }
}

export function areaOf({ points, radius }: Hull): number {
  if (radius === 0) return Math.abs(winding(points)) / 2
  const length = new Vector2(points[0] - points.at(-2)!, points[1] - points.at(-1)!).length()
  return radius * (Math.PI * radius + 2 * length)
}

function isConvex(points: readonly number[]): boolean {
  const sign = Math.sign(winding(points))
  const at = (i: number): number => points[i % points.length]
  for (let i = 0; i < points.length; i += 2) {
    const turn = (at(i + 2) - at(i)) * (at(i + 5) - at(i + 3)) - (at(i + 3) - at(i + 1)) * (at(i + 4) - at(i + 2))
    if (turn * sign < 0) return false
  }
  return sign !== 0
}

/** A polygon as convex ones. */
export function convexPieces(points: readonly number[]): (readonly number[])[] {
  if (isConvex(points)) return [points]
  const indices = earcut(points)
  return Array.from({ length: indices.length / 3 }, (_, triangle) =>
    indices.slice(triangle * 3, triangle * 3 + 3).flatMap((index) => [points[index * 2], points[index * 2 + 1]]),
  )
}
