import { type Transform2D, Vector2 } from '../../core/math/index.ts'
import { winding } from '../../core/math/winding.ts'
import { placeOf, signedArea, triangulate } from '../../graphics/meshes/triangulate.ts'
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

/** Twice the area, in square pixels, below which a triangle is only the rounding of a crossing. */
const SLIVER = 1e-6

function isConvex(outline: readonly Vector2[]): boolean {
  // A repeated corner would hide the turn that is made there.
  const ways = outline.map((to, i) => to.sub(outline.at(i - 1)!)).filter(({ x, y }) => x !== 0 || y !== 0)
  const sign = Math.sign(signedArea(outline))
  let laps = 0
  for (const [i, way] of ways.entries()) {
    const before = ways.at(i - 1)!
    const turn = before.cross(way) * sign
    if (turn < 0 || (turn === 0 && before.dot(way) < 0)) return false
    if (before.x <= 0 && way.x > 0) laps++
  }
  // A star turns only one way too, but goes round more than once.
  return sign !== 0 && laps === 1
}

/** A polygon as convex ones. */
export function convexPieces(points: readonly number[]): (readonly number[])[] {
  const outline = Array.from({ length: points.length / 2 }, (_, i) => new Vector2(points[i * 2], points[i * 2 + 1]))
  if (isConvex(outline)) return [points]
  const { corners, crossings } = triangulate(outline)
  const places = [...outline, ...crossings.map((crossing) => placeOf(outline, crossing))]
  return Array.from({ length: corners.length / 3 }, (_, triangle) =>
    corners.slice(triangle * 3, triangle * 3 + 3).flatMap((index) => [places[index].x, places[index].y]),
  ).filter((triangle) => Math.abs(winding(triangle)) > SLIVER)
}
