import { Vector2, type Vector2Like } from './vector2.ts'

export function rectFromEdges(left: number, top: number, right: number, bottom: number): Rect2 {
  return new Rect2(left, top, right - left, bottom - top)
}

/** An immutable axis-aligned rectangle, from its top-left corner. Methods expect a size that is not negative. */
export class Rect2 {
  declare readonly x: number
  declare readonly y: number
  declare readonly width: number
  declare readonly height: number

  constructor(x = 0, y = 0, width = 0, height = 0) {
    this.x = x
    this.y = y
    this.width = width
    this.height = height
  }

  /** The top-left corner. */
  get position(): Vector2 {
    return new Vector2(this.x, this.y)
  }

  /** The width and height. */
  get size(): Vector2 {
    return new Vector2(this.width, this.height)
  }

  /** The x of the right edge. */
  get right(): number {
    return this.x + this.width
  }

  /** The y of the bottom edge. */
  get bottom(): number {
    return this.y + this.height
  }

  /** The bottom-right corner. */
  get end(): Vector2 {
    return new Vector2(this.right, this.bottom)
  }

  /** The middle point. */
  get center(): Vector2 {
    return new Vector2(this.x + this.width / 2, this.y + this.height / 2)
  }

  /** Whether a point is inside. The left and top edges count, and the right and bottom ones do not. */
  hasPoint(point: Vector2Like): boolean {
    return point.x >= this.x && point.y >= this.y && point.x < this.right && point.y < this.bottom
  }

  /** Whether the two overlap. Sharing only an edge does not count. */
  intersects(other: Rect2): boolean {
    return other.x < this.right && other.y < this.bottom && other.right > this.x && other.bottom > this.y
  }

  /** Whether `other` lies wholly inside, edges included. */
  encloses(other: Rect2): boolean {
    return other.x >= this.x && other.y >= this.y && other.right <= this.right && other.bottom <= this.bottom
  }

  /** The overlap of the two, or an empty rectangle at the origin if there is none. */
  intersection(other: Rect2): Rect2 {
    if (!this.intersects(other)) return new Rect2()
    const { min, max } = Math
    return rectFromEdges(
      max(this.x, other.x),
      max(this.y, other.y),
      min(this.right, other.right),
      min(this.bottom, other.bottom),
    )
  }

  /** The smallest rectangle that holds both. */
  merge(other: Rect2): Rect2 {
    const { min, max } = Math
    return rectFromEdges(
      min(this.x, other.x),
      min(this.y, other.y),
      max(this.right, other.right),
      max(this.bottom, other.bottom),
    )
  }

  /** The smallest rectangle that holds this one and reaches a point. */
  expand(point: Vector2Like): Rect2 {
    return this.merge(new Rect2(point.x, point.y))
  }

  /** Larger by `margin` on every side, or smaller if it is negative. */
  grow(margin: number): Rect2 {
    return new Rect2(this.x - margin, this.y - margin, this.width + 2 * margin, this.height + 2 * margin)
  }

  /** The same area, with a size that is not negative. */
  abs(): Rect2 {
    return new Rect2(this.x, this.y).expand(this.end)
  }

  /** Whether position and size are exactly equal. */
  equals(other: Rect2): boolean {
    return this.x === other.x && this.y === other.y && this.width === other.width && this.height === other.height
  }
}

/** Short for `new Rect2(x, y, width, height)`. */
export function rect(x: number, y: number, width: number, height: number): Rect2 {
  return new Rect2(x, y, width, height)
}
