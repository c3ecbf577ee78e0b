import { checkKeys, checkNumber, invalid } from '../checks.ts'
import { lerp } from '../math/index.ts'
import { intervalAt } from '../math/interval.ts'
import { declareBuiltInResource } from '../properties/resources.ts'
import { bezier } from './bezier.ts'

/** A point of a `Curve`. */
export interface CurvePoint {
  readonly x: number
  readonly y: number
  /** The slope at which the curve arrives. Default: straight from the point before. */
  readonly leftTangent?: number
  /** The slope at which the curve leaves. Default: straight to the point after. */
  readonly rightTangent?: number
}

function checkPoint(point: CurvePoint): CurvePoint {
  const { x, y, leftTangent = 0, rightTangent = 0 } = point ?? {}
  checkKeys("A curve's point", point, ['x', 'y', 'leftTangent', 'rightTangent'])
  for (const value of [x, y, leftTangent, rightTangent]) checkNumber("Each number of a curve's point", value)
  return { ...point }
}

/** An immutable number that varies, usually over 0 to 1: a particle's size over its life, a line's width along it. */
export class Curve {
  static {
    declareBuiltInResource(this, { argumentsOf: ({ points }) => [points] })
  }

  /** From the least `x` to the most. */
  readonly points: readonly CurvePoint[]

  /** Plain numbers are spread evenly from 0 to 1, so `new Curve([0, 1, 0])` rises and falls. */
  constructor(points: readonly (CurvePoint | number)[]) {
    if (!Array.isArray(points) || points.length === 0) {
      throw invalid('A curve', 'an array of at least one point', points)
    }
    const last = Math.max(points.length - 1, 1)
    this.points = points
      .map((point: CurvePoint | number, i) => checkPoint(typeof point === 'number' ? { x: i / last, y: point } : point))
      .sort((a, b) => a.x - b.x)
  }

  /** The value at `x`. It stays level before the first point and after the last. */
  sample(x: number): number {
    const { points } = this
    checkNumber('The place on a curve', x)
    const index = intervalAt(points.length, (i) => points[i].x, x)
    const from = points[index]
    const to = points[index + 1]
    if (!to || x <= from.x) return from.y
    const width = to.x - from.x
    const leaving =
      from.rightTangent === undefined ? lerp(from.y, to.y, 1 / 3) : from.y + (from.rightTangent * width) / 3
    const arriving = to.leftTangent === undefined ? lerp(from.y, to.y, 2 / 3) : to.y - (to.leftTangent * width) / 3
    return bezier(from.y, leaving, arriving, to.y, (x - from.x) / width)
  }
}

export function checkCurve(what: string, curve: Curve | null): Curve | null {
  if (curve === null || curve instanceof Curve) return curve
  throw invalid(what, 'a Curve or null', curve)
}
