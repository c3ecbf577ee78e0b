import type { Collider } from '@dimforge/rapier2d-compat'
import { Vector2 } from '../../core/math/index.ts'
import { cos, sin } from '../../core/math/portable.ts'
import type { Node2D } from '../../core/scene/nodes/node2d.ts'
import { ANY_FRACTION } from './any-fraction.ts'
import type { Body } from './body.ts'
import { boundsOf, gap, type Hull } from './geometry.ts'
import type { Cell, Filed } from './grid.ts'
import { DEFAULT_ONE_WAY_MARGIN, type Outline } from './outline.ts'

/** A contact counts as from above when its normal is within about 78 degrees of a one-way part's direction. */
const LEAST_UPRIGHTNESS = 0.2

/** A place on something's surface. Everything is global. */
export interface Contact {
  /** The body, area or tile map. */
  readonly collider: Node2D
  /** Its `CollisionShape2D` or `CollisionPolygon2D`, or null for a tile map. */
  readonly shape: Node2D | null
  /** The point on its surface. */
  readonly position: Vector2
  /** The unit normal of that surface. */
  readonly normal: Vector2
}

/** One convex piece of a body. As a hull, it is where `place` last found it in the world. */
export class Part implements Hull, Filed<Part> {
  readonly body: Body
  /** The piece in the body's frame, with all scaling applied. */
  readonly outline: Outline
  /** The shape node that it came from. */
  readonly shape: Node2D | null
  readonly points: number[]
  readonly radius: number
  left = ANY_FRACTION
  top = ANY_FRACTION
  right = ANY_FRACTION
  bottom = ANY_FRACTION
  /** The outline's one-way direction, in the world. */
  upX = 0
  upY = 0
  cell: Cell<Part> | null = null
  indexInCell = 0
  collider: Collider | null = null
  /** The parts that the solver has it in contact with, if either body listens. */
  contacts: Set<Part> | null = null

  constructor(body: Body, outline: Outline, shape: Node2D | null) {
    this.body = body
    this.outline = outline
    this.shape = shape
    this.points = outline.points.slice()
    this.radius = outline.radius
  }

  place(): this {
    const { x, y, angle } = this.body
    const { points, oneWay } = this.outline
    const cosine = angle === 0 ? 1 : cos(angle)
    const sine = angle === 0 ? 0 : sin(angle)
    for (let i = 0; i < points.length; i += 2) {
      this.points[i] = x + cosine * points[i] - sine * points[i + 1]
      this.points[i + 1] = y + sine * points[i] + cosine * points[i + 1]
    }
    boundsOf(this, this)
    if (oneWay) {
      this.upX = cosine * oneWay.x - sine * oneWay.y
      this.upY = sine * oneWay.x + cosine * oneWay.y
    }
    return this
  }

  contactAt([x, y]: readonly number[], normal: Vector2): Contact {
    return { collider: this.body.node, shape: this.shape, position: new Vector2(x, y), normal }
  }

  /** For a one-way part: whether the last `gap` measured to it is on its solid side. */
  isFacedFromAbove(): boolean {
    return gap.x * this.upX + gap.y * this.upY > LEAST_UPRIGHTNESS
  }

  /** For a one-way part: how deep something may be in it, and have come from above. A lift may have risen into it. */
  allowedDepth(): number {
    const { shiftX, shiftY, isUnderWay } = this.body
    const rise = isUnderWay ? Math.max(0, shiftX * this.upX + shiftY * this.upY) : 0
    return (this.outline.oneWayMargin ?? DEFAULT_ONE_WAY_MARGIN) + rise
  }
}
