import { EngineError } from '../errors.ts'
import { atan2, cos, sin } from './portable.ts'
import { Vector2, type Vector2Like } from './vector2.ts'

/** An immutable affine transform, with the x axis (a, b), the y axis (c, d) and the origin (tx, ty). */
export class Transform2D {
  declare readonly a: number
  declare readonly b: number
  declare readonly c: number
  declare readonly d: number
  declare readonly tx: number
  declare readonly ty: number

  constructor(a = 1, b = 0, c = 0, d = 1, tx = 0, ty = 0) {
    // Adding zero turns -0 into 0, so that equal matrices decompose to equal angles.
    this.a = a + 0
    this.b = b + 0
    this.c = c + 0
    this.d = d + 0
    this.tx = tx + 0
    this.ty = ty + 0
  }

  /** The transform that changes nothing. */
  static readonly IDENTITY: Transform2D = Object.freeze(new Transform2D())

  /** The transform of a node with these properties. Angles are in radians, and `skew` turns the y axis alone. */
  static compose(position: Vector2Like, rotation = 0, scale: Vector2Like = Vector2.ONE, skew = 0): Transform2D {
    return new Transform2D(
      cos(rotation) * scale.x,
      sin(rotation) * scale.x,
      -sin(rotation + skew) * scale.y,
      cos(rotation + skew) * scale.y,
      position.x,
      position.y,
    )
  }

  /** The factor by which areas grow: negative for a mirror image, and zero if there is no inverse. */
  get determinant(): number {
    return this.a * this.d - this.b * this.c
  }

  /** Where (0, 0) lands. */
  get origin(): Vector2 {
    return new Vector2(this.tx, this.ty)
  }

  /** The angle of the x axis, in radians from -π to π. If that axis has no length, the y axis gives the angle. */
  get rotation(): number {
    return this.a === 0 && this.b === 0 ? atan2(0 - this.c, this.d) : atan2(this.b, this.a)
  }

  /** The lengths of the axes. A mirror image has a negative y, so scale (-1, 1) reads as a half turn and (1, -1). */
  get scale(): Vector2 {
    const { a, b, c, d } = this
    return new Vector2(Math.sqrt(a * a + b * b), handedness(this) * Math.sqrt(c * c + d * d))
  }

  /** How far the y axis leans from a right angle with the x axis, in radians from -π/2 to π/2. */
  get skew(): number {
    return atan2(0 - handedness(this) * (this.a * this.c + this.b * this.d), Math.abs(this.determinant))
  }

  /** The transform that applies `other` first and then this, as in `parent.mul(child)`. */
  mul(other: Transform2D): Transform2D {
    const { a, b, c, d, tx, ty } = this
    return new Transform2D(
      a * other.a + c * other.b,
      b * other.a + d * other.b,
      a * other.c + c * other.d,
      b * other.c + d * other.d,
      a * other.tx + c * other.ty + tx,
      b * other.tx + d * other.ty + ty,
    )
  }

  /** The transform that undoes this one. Throws `SINGULAR_TRANSFORM` if there is none. */
  inverse(): Transform2D {
    const det = invertibleDeterminant(this)
    const origin = this.applyInverse(Vector2.ZERO)
    return new Transform2D(this.d / det, -this.b / det, -this.c / det, this.a / det, origin.x, origin.y)
  }

  /** Maps a point from this transform's own space to the outer one. */
  apply({ x, y }: Vector2Like): Vector2 {
    return new Vector2(this.a * x + this.c * y + this.tx, this.b * x + this.d * y + this.ty)
  }

  /** Maps a point from the outer space to this transform's own. Throws `SINGULAR_TRANSFORM` if there is no inverse. */
  applyInverse(point: Vector2Like): Vector2 {
    const det = invertibleDeterminant(this)
    // Removing the origin first keeps the precision of points that are far from (0, 0).
    const x = point.x - this.tx
    const y = point.y - this.ty
    return new Vector2((this.d * x - this.c * y) / det + 0, (this.a * y - this.b * x) / det + 0)
  }

  /** Maps a direction or velocity: as `apply`, without the origin. */
  applyBasis({ x, y }: Vector2Like): Vector2 {
    return new Vector2(this.a * x + this.c * y, this.b * x + this.d * y)
  }

  /** Whether all six numbers are exactly equal. */
  equals({ a, b, c, d, tx, ty }: Transform2D): boolean {
    return this.a === a && this.b === b && this.c === c && this.d === d && this.tx === tx && this.ty === ty
  }
}

function handedness(transform: Transform2D): number {
  return transform.determinant < 0 ? -1 : 1
}

function invertibleDeterminant(transform: Transform2D): number {
  const { determinant } = transform
  if (Number.isFinite(1 / determinant)) return determinant
  throw singularError(transform)
}

export function singularError(transform: Transform2D): EngineError {
  return new EngineError(
    'SINGULAR_TRANSFORM',
    `A transform with scale ${transform.scale.toString()} has no inverse. Keep both scale axes away from zero.`,
  )
}
