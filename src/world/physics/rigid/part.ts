import type { Collider } from '@dimforge/rapier2d-compat'
import { EPSILON } from '../../../generated/world/collision/abi.ts'
import type { PlacedOutline } from '../../collision/pieces.ts'
import type { Body } from '../body.ts'

/** The solver's copy of one convex piece of a body. */
export class Part {
  readonly body: Body
  /** The kernel's id for the piece. */
  readonly id: number
  /** The piece in the body's frame, with all scaling applied. */
  readonly outline: PlacedOutline
  collider: Collider | null = null
  /** The parts that the solver has it in contact with, if either body listens. */
  contacts: Set<Part> | null = null

  constructor(body: Body, id: number, outline: PlacedOutline) {
    this.body = body
    this.id = id
    this.outline = outline
  }

  /** Whether a piece still has this shape. Turning with its body changes nothing. */
  matches({ serial, points, radius }: PlacedOutline): boolean {
    const own = this.outline
    if (serial !== own.serial || points.length !== own.points.length || Math.abs(radius - own.radius) > EPSILON)
      return false
    return points.every((value, i) => Math.abs(value - own.points[i]) <= EPSILON)
  }

  /** The least and the greatest height of its points along a direction of its body's frame, radius included. */
  spanAlong(x: number, y: number): [from: number, to: number] {
    const { points, radius } = this.outline
    let [from, to] = [Infinity, -Infinity]
    for (let i = 0; i < points.length; i += 2) {
      from = Math.min(from, points[i] * x + points[i + 1] * y)
      to = Math.max(to, points[i] * x + points[i + 1] * y)
    }
    return [from - radius, to + radius]
  }
}
