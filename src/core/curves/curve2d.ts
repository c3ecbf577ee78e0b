import { checkNumber, invalid } from '../checks.ts'
import { clamp, Vector2, type Vector2Like } from '../math/index.ts'
import { checkVector } from '../math/check-vector.ts'
import { intervalAt } from '../math/interval.ts'
import { declareBuiltInResource } from '../properties/resources.ts'
import { bezier } from './bezier.ts'

/** A point of a `Curve2D`, with Bézier handles that are relative to it. */
export interface Curve2DPoint<V extends Vector2Like = Vector2Like> {
  readonly position: V
  /** The handle on the side of the point before. Default (0, 0). */
  readonly in?: V
  /** The handle on the side of the point after. Default (0, 0). */
  readonly out?: V
}

type Knot = Required<Curve2DPoint<Vector2>>

/** Pixels between baked points, at most, on a bend of ordinary length. */
const BAKE_INTERVAL = 4
const LEAST_STEPS = 16
const MOST_STEPS = 1024

function checkKnot(point: Curve2DPoint | Vector2Like): Knot {
  const knot = (point as Curve2DPoint | null)?.position ? (point as Curve2DPoint) : { position: point as Vector2Like }
  return {
    position: checkVector("A curve's point", knot.position),
    in: checkVector("A point's in handle", knot.in ?? Vector2.ZERO),
    out: checkVector("A point's out handle", knot.out ?? Vector2.ZERO),
  }
}

/** An immutable path of straight lines and cubic Bézier curves, measured in pixels along its length. */
export class Curve2D {
  static {
    declareBuiltInResource(this, { argumentsOf: ({ points }) => [points] })
  }

  readonly points: readonly Knot[]
  /** Points close enough together to be joined by straight lines, as for a `Line2D`. */
  readonly bakedPoints: readonly Vector2[]
  /** For each baked point, the length up to it. */
  readonly #distances: number[] = []
  /** For each piece between two baked points, the direction at its start and at its end. */
  readonly #tangents: Vector2[] = []
  readonly #distanceAt = (index: number): number => this.#distances[index]

  /** A plain position has no handles. Repeat the first point at the end to close the path. */
  constructor(points: readonly (Curve2DPoint | Vector2Like)[]) {
    if (!Array.isArray(points) || points.length === 0) {
      throw invalid('A curve', 'an array of at least one point', points)
    }
    this.points = points.map(checkKnot)
    const baked = [this.points[0].position]
    this.#distances.push(0)
    for (let i = 1; i < points.length; i++) this.#bake(baked, this.points[i - 1], this.points[i])
    this.bakedPoints = Object.freeze(baked)
  }

  /** In pixels. */
  get length(): number {
    return this.#distances.at(-1)!
  }

  /** The point this many pixels along, stopping at the ends. */
  sampleBaked(offset: number): Vector2 {
    if (this.length === 0) return this.bakedPoints[0]
    const piece = this.#pieceAt(offset)
    return this.bakedPoints[piece].lerp(this.bakedPoints[piece + 1], this.#weightIn(piece, offset))
  }

  /** The unit direction of travel this many pixels along. A curve with no length points right. */
  sampleDirection(offset: number): Vector2 {
    if (this.length === 0) return new Vector2(1, 0)
    const piece = this.#pieceAt(offset)
    return this.#tangents[piece * 2].lerp(this.#tangents[piece * 2 + 1], this.#weightIn(piece, offset)).normalized()
  }

  /** How many pixels along the curve comes nearest to a point. */
  getClosestOffset(point: Vector2Like): number {
    const target = checkVector('The point', point)
    const { bakedPoints } = this
    let [closest, least] = [0, Infinity]
    for (let i = 0; i + 1 < bakedPoints.length; i++) {
      const direction = bakedPoints[i].directionTo(bakedPoints[i + 1])
      const along = clamp(target.sub(bakedPoints[i]).dot(direction), 0, this.#distances[i + 1] - this.#distances[i])
      const gap = bakedPoints[i].add(direction.mul(along)).distanceSquaredTo(target)
      if (gap < least) [closest, least] = [this.#distances[i] + along, gap]
    }
    return closest
  }

  /** The point of the curve that is nearest to another. */
  getClosestPoint(point: Vector2Like): Vector2 {
    return this.sampleBaked(this.getClosestOffset(point))
  }

  #pieceAt(offset: number): number {
    return intervalAt(this.#distances.length - 1, this.#distanceAt, checkNumber('The offset on a curve', offset))
  }

  #weightIn(piece: number, offset: number): number {
    const start = this.#distances[piece]
    return clamp((offset - start) / (this.#distances[piece + 1] - start), 0, 1)
  }

  #bake(baked: Vector2[], from: Knot, to: Knot): void {
    const [a, b, c, d] = [from.position, from.position.add(from.out), to.position.add(to.in), to.position]
    const legs = [b.sub(a), c.sub(b), d.sub(c)]
    const hull = legs[0].length() + legs[1].length() + legs[2].length()
    const steps = a.equals(b) && c.equals(d) ? 1 : clamp(Math.ceil(hull / BAKE_INTERVAL), LEAST_STEPS, MOST_STEPS)
    for (let step = 1; step <= steps; step++) {
      const t = step / steps
      const point = new Vector2(bezier(a.x, b.x, c.x, d.x, t), bezier(a.y, b.y, c.y, d.y, t))
      const chord = point.sub(baked.at(-1)!)
      const distance = this.length + chord.length()
      if (distance === this.length) continue
      for (const end of [(step - 1) / steps, t]) {
        const tangent = legs[0].lerp(legs[1], end).lerp(legs[1].lerp(legs[2], end), end)
        // The derivative vanishes at a point with no handle, and flips at a cusp.
        this.#tangents.push((tangent.dot(chord) > 0 ? tangent : chord).normalized())
      }
      baked.push(point)
      this.#distances.push(distance)
    }
  }
}
