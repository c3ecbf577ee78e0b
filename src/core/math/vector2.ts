// Scripts chain these for every node in every frame, and V8 drops a vector only if the calls that make and use it are
// inlined. So the busy methods are short and shallow, and make their result in one place. See docs/internals.md.
import { atan2, directionAt } from './portable.ts'
import { clamp, isEqualApprox, lerp } from './scalar.ts'

/** Anything with an `x` and a `y`: a `Vector2`, a plain object, or a `Node2D` (its local position). */
export interface Vector2Like {
  readonly x: number
  readonly y: number
}

/** An immutable point or direction. The y axis points down, so positive angles turn clockwise on screen. */
export class Vector2 {
  // `declare` keeps the fields from starting as undefined, so that JS engines store them as numbers.
  declare readonly x: number
  declare readonly y: number

  /** Each defaults to 0. */
  constructor(x?: number, y?: number) {
    this.x = x ?? 0
    this.y = y ?? 0
  }

  /** (0, 0) */
  static readonly ZERO: Vector2 = Object.freeze(new Vector2(0, 0))
  /** (1, 1) */
  static readonly ONE: Vector2 = Object.freeze(new Vector2(1, 1))
  /** (0, -1) */
  static readonly UP: Vector2 = Object.freeze(new Vector2(0, -1))
  /** (0, 1) */
  static readonly DOWN: Vector2 = Object.freeze(new Vector2(0, 1))
  /** (-1, 0) */
  static readonly LEFT: Vector2 = Object.freeze(new Vector2(-1, 0))
  /** (1, 0) */
  static readonly RIGHT: Vector2 = Object.freeze(new Vector2(1, 0))

  /** `point` itself if it is a `Vector2`, else a copy of its `x` and `y`. */
  static from(point: Vector2Like): Vector2 {
    return point instanceof Vector2 ? point : new Vector2(point.x, point.y)
  }

  /** The vector at `angle` radians from the x axis, of unit length by default. */
  static fromAngle(angle: number, length = 1): Vector2 {
    const direction = directionAt(angle)
    return new Vector2(direction[0] * length, direction[1] * length)
  }

  /** A copy with another `x`. */
  withX(x: number): Vector2 {
    return new Vector2(x, this.y)
  }

  /** A copy with another `y`. */
  withY(y: number): Vector2 {
    return new Vector2(this.x, y)
  }

  /** This plus `other`. */
  add(other: Vector2Like): Vector2 {
    return new Vector2(this.x + other.x, this.y + other.y)
  }

  /** This minus `other`. */
  sub(other: Vector2Like): Vector2 {
    return new Vector2(this.x - other.x, this.y - other.y)
  }

  /** Multiplies by a number, or by a vector axis by axis. */
  mul(factor: number | Vector2Like): Vector2 {
    return new Vector2(this.x * xOf(factor), this.y * yOf(factor))
  }

  /** Divides by a number, or by a vector axis by axis. */
  div(divisor: number | Vector2Like): Vector2 {
    return new Vector2(this.x / xOf(divisor), this.y / yOf(divisor))
  }

  /** The opposite vector. */
  neg(): Vector2 {
    // Subtracting from zero never gives -0, whose angle would be a half turn off.
    return new Vector2(0 - this.x, 0 - this.y)
  }

  /** The dot product: positive when the two point the same way, zero at a right angle. */
  dot(other: Vector2Like): number {
    return this.x * other.x + this.y * other.y
  }

  /** The cross product: positive when `other` lies clockwise from this on screen. */
  cross(other: Vector2Like): number {
    return this.x * other.y - this.y * other.x
  }

  /** The distance from the origin. */
  length(): number {
    return lengthOf(this.x, this.y)
  }

  /** The length times itself, which is cheaper for comparing. */
  lengthSquared(): number {
    return this.dot(this)
  }

  /** The same direction at length 1. A zero vector stays zero. */
  normalized(): Vector2 {
    return unit(this.x, this.y)
  }

  /** The same direction, shortened to `max` (default 1) if it is longer. */
  limitLength(max = 1): Vector2 {
    const { x, y } = this
    const length = lengthOf(x, y)
    const isLonger = length > max && length > 0
    return new Vector2(isLonger ? (x / length) * max : x, isLonger ? (y / length) * max : y)
  }

  /** The distance to a point. */
  distanceTo(point: Vector2Like): number {
    return lengthOf(this.x - point.x, this.y - point.y)
  }

  /** The distance to a point times itself, which is cheaper for comparing. */
  distanceSquaredTo(point: Vector2Like): number {
    return this.sub(point).lengthSquared()
  }

  /** The unit vector from here toward a point, or zero if the two coincide. */
  directionTo(point: Vector2Like): Vector2 {
    return unit(point.x - this.x, point.y - this.y)
  }

  /** The angle from the x axis, in radians from -π to π. */
  angle(): number {
    return atan2(this.y, this.x)
  }

  /** The signed turn from this direction to another, in radians from -π to π. */
  angleTo(other: Vector2Like): number {
    return atan2(this.cross(other), this.dot(other))
  }

  /** The angle of the line from here to a point, in radians from -π to π. */
  angleToPoint(point: Vector2Like): number {
    return atan2(point.y - this.y, point.x - this.x)
  }

  /** Turned by `angle` radians. */
  rotated(angle: number): Vector2 {
    const direction = directionAt(angle)
    const cosine = direction[0]
    const sine = direction[1]
    return new Vector2(this.x * cosine - this.y * sine, this.x * sine + this.y * cosine)
  }

  /** Turned a quarter turn anticlockwise on screen. */
  orthogonal(): Vector2 {
    return new Vector2(this.y, 0 - this.x)
  }

  /** This at weight 0 and `to` at weight 1. Other weights interpolate or extrapolate. */
  lerp(to: Vector2Like, weight: number): Vector2 {
    return new Vector2(lerp(this.x, to.x, weight), lerp(this.y, to.y, weight))
  }

  /** Moved toward `to` by the distance `step`, without passing it. */
  moveToward(to: Vector2Like, step: number): Vector2 {
    const distance = this.distanceTo(to)
    return this.lerp(to, distance <= step || distance === 0 ? 1 : step / distance)
  }

  /** The part of this that lies along `other`; zero if `other` is zero. */
  project(other: Vector2Like): Vector2 {
    const axis = Vector2.from(other)
    return axis.mul(this.dot(axis) / (axis.lengthSquared() || 1))
  }

  /** The part of this that runs along a surface with the given normal. */
  slide(normal: Vector2Like): Vector2 {
    return this.sub(this.project(normal))
  }

  /** Bounced off a surface with the given normal. */
  bounce(normal: Vector2Like): Vector2 {
    return this.sub(this.project(normal).mul(2))
  }

  /** Held between `min` and `max`, axis by axis. */
  clamp(min: Vector2Like, max: Vector2Like): Vector2 {
    return new Vector2(clamp(this.x, min.x, max.x), clamp(this.y, min.y, max.y))
  }

  /** Each component without its sign. */
  abs(): Vector2 {
    return new Vector2(Math.abs(this.x), Math.abs(this.y))
  }

  /** Each component rounded down. */
  floor(): Vector2 {
    return new Vector2(Math.floor(this.x), Math.floor(this.y))
  }

  /** Each component rounded up. */
  ceil(): Vector2 {
    return new Vector2(Math.ceil(this.x), Math.ceil(this.y))
  }

  /** Each component rounded as by `Math.round`: halves go up, where Godot's go away from zero. */
  round(): Vector2 {
    return new Vector2(Math.round(this.x), Math.round(this.y))
  }

  /** Whether both components are exactly equal. */
  equals(other: Vector2Like): boolean {
    return this.x === other.x && this.y === other.y
  }

  /** Whether both components agree to one part in 100,000. */
  isEqualApprox(other: Vector2Like): boolean {
    return isEqualApprox(this.x, other.x) && isEqualApprox(this.y, other.y)
  }

  /** The text `(x, y)`. */
  toString(): string {
    return `(${this.x}, ${this.y})`
  }
}

const xOf = (value: number | Vector2Like): number => (typeof value === 'number' ? value : value.x)
const yOf = (value: number | Vector2Like): number => (typeof value === 'number' ? value : value.y)

function lengthOf(x: number, y: number): number {
  return Math.sqrt(x * x + y * y)
}

function unit(x: number, y: number): Vector2 {
  const length = lengthOf(x, y) || 1
  return new Vector2(x / length, y / length)
}

/** Short for `new Vector2(x, y)`. */
export function v(x: number, y: number): Vector2 {
  return new Vector2(x, y)
}
