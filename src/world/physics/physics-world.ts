import { checkBits, checkInteger, checkKeys, checkNumber } from '../../core/checks.ts'
import { checkVector } from '../../core/math/check-vector.ts'
import { Transform2D, Vector2, type Vector2Like } from '../../core/math/index.ts'
import type { Node2D } from '../../core/scene/nodes/node2d.ts'
import {
  type Bounds,
  boundsOf,
  cover,
  EPSILON,
  gap,
  type Hull,
  measure,
  shiftBounds,
  sweep,
  touchPoint,
} from './geometry.ts'
import { transformOutline } from './outline.ts'
import type { Contact, Part } from './part.ts'
import { checkShape, OUTLINES, type Shape2D } from './shapes.ts'
import type { Space } from './space.ts'

/** What a query looks for. */
export interface QueryOptions {
  /** The layers to look in. Default: all. */
  collisionMask?: number
  /** Nodes to overlook. Default none. */
  exclude?: readonly Node2D[]
  /** Default true. */
  collideWithBodies?: boolean
  /** Default false. */
  collideWithAreas?: boolean
}

/** What a ray looks for. */
export interface RayOptions extends QueryOptions {
  /** Whether a ray that starts inside a shape hits it there, with a zero normal. Default false: it passes out. */
  hitFromInside?: boolean
}

/** What a shape looks for. */
export interface ShapeQueryOptions extends QueryOptions {
  /** The shape's angle, in radians. Default 0. */
  rotation?: number
}

/** Where a ray or a moving shape first met something. */
export interface CastHit extends Contact {
  /** How much of the way was free, from 0 to 1. */
  readonly fraction: number
}

const QUERY_KEYS = ['collisionMask', 'exclude', 'collideWithBodies', 'collideWithAreas']
const RAY_KEYS = [...QUERY_KEYS, 'hitFromInside']
const SHAPE_KEYS = [...QUERY_KEYS, 'rotation']

/** A cast looks at this many pixels of its way at a time, since the box around a long slant holds too much. */
const STRETCH = 128
const MOST_STRETCHES = 64
/** An edge with more of its solid this many pixels in front of it is a seam, which a ray from inside must not hit. */
const SEAM = 1e-3

/** The pieces of a concave shape are one solid, and so are a map's tiles. */
const areOneSolid = (a: Part, b: Part): boolean => a.body === b.body && a.shape === b.shape

function pointAt(what: string, point: Vector2Like): Hull {
  const { x, y } = checkVector(what, point)
  return { points: [x, y], radius: 0 }
}

function hullsOf(shape: Shape2D, position: Vector2Like, { rotation = 0 }: ShapeQueryOptions): Hull[] {
  const transform = Transform2D.compose(checkVector('position', position), checkNumber('rotation', rotation))
  return checkShape(shape)[OUTLINES].map((outline) => transformOutline(outline, transform))
}

/** `tree.physics`. Queries take and give global pixels, work at any time, and see every change made so far. */
export class PhysicsWorld {
  readonly #space: Space

  /** Made by the `physics()` module. */
  constructor(space: Space) {
    this.#space = space
  }

  /** In pixels per second squared. Setting it wakes every body. Default (0, 980). */
  get gravity(): Vector2 {
    return Vector2.from(this.#space.solver.world.gravity)
  }
  set gravity(gravity: Vector2Like) {
    this.#space.solver.world.gravity = checkVector('gravity', gravity)
    for (const { rigid } of this.#space.bodies) rigid?.wakeUp()
  }

  /** How many passes the solver makes in a step. More make tall stacks and chains stiffer. Default 4. */
  get solverIterations(): number {
    return this.#space.solver.world.numSolverIterations
  }
  set solverIterations(count: number) {
    this.#space.solver.world.numSolverIterations = checkInteger('solverIterations', count, 1, 256)
  }

  /** How many bodies and areas are in the world. */
  get bodyCount(): number {
    return this.#space.bodies.size
  }

  /** The nodes that hold a point, in the order in which they entered the world. */
  intersectPoint(point: Vector2Like, options: QueryOptions = {}): Node2D[] {
    return this.#intersect([pointAt('point', point)], checkKeys('intersectPoint', options, QUERY_KEYS))
  }

  /** The nodes that a shape at this position overlaps or touches, in the order in which they entered the world. */
  intersectShape(shape: Shape2D, position: Vector2Like, options: ShapeQueryOptions = {}): Node2D[] {
    return this.#intersect(hullsOf(shape, position, checkKeys('intersectShape', options, SHAPE_KEYS)), options)
  }

  /** The first thing on the line between two points, or null. */
  intersectRay(from: Vector2Like, to: Vector2Like, options: RayOptions = {}): CastHit | null {
    const { hitFromInside = false } = checkKeys('intersectRay', options, RAY_KEYS)
    return this.#cast([pointAt('from', from)], checkVector('to', to).sub(from), options, hitFromInside)
  }

  /** The first thing that a moving shape meets, or null. What it overlaps at the start is met there, with a zero normal. */
  castShape(shape: Shape2D, from: Vector2Like, to: Vector2Like, options: ShapeQueryOptions = {}): CastHit | null {
    const hulls = hullsOf(shape, from, checkKeys('castShape', options, SHAPE_KEYS))
    return this.#cast(hulls, checkVector('to', to).sub(from), options, true)
  }

  #find(bounds: Bounds, options: QueryOptions): Part[] {
    const { collisionMask = -1, exclude, collideWithBodies = true, collideWithAreas = false } = options
    const mask = checkBits('collisionMask', collisionMask)
    const parts: Part[] = []
    if (collideWithBodies) this.#space.solids.find(bounds, parts)
    if (collideWithAreas) this.#space.areas.find(bounds, parts)
    return parts.filter(({ body }) => (body.layer & mask) !== 0 && !exclude?.includes(body.node))
  }

  #intersect(hulls: readonly Hull[], options: QueryOptions): Node2D[] {
    this.#space.prepareQuery()
    const parts = hulls.flatMap((hull) =>
      this.#find(boundsOf(hull), options).filter((part) => measure(hull, 0, 0, part) <= EPSILON),
    )
    return [...new Set(parts.sort((a, b) => a.body.serial - b.body.serial).map(({ body }) => body.node))]
  }

  /** Whether a hull at this offset is in any piece of the solid that `part` belongs to. */
  #isWithinSolid(hull: Hull, { x, y }: Vector2, part: Part): boolean {
    const bounds = boundsOf(hull)
    shiftBounds(bounds, x, y)
    const nearby = this.#space.gridOf(part).find(bounds, [])
    return nearby.some((other) => areOneSolid(other, part) && measure(hull, x, y, other) <= EPSILON)
  }

  #cast(hulls: readonly Hull[], motion: Vector2, options: QueryOptions, hitsFromInside: boolean): CastHit | null {
    this.#space.prepareQuery()
    const stretches = Math.min(Math.ceil(motion.length() / STRETCH), MOST_STRETCHES) || 1
    const stretch = motion.div(stretches)
    let first: { hull: Hull; part: Part; normal: Vector2; fraction: number } | undefined
    for (const hull of hulls) {
      const bounds = boundsOf(hull)
      cover(bounds, bounds, stretch.x, stretch.y, EPSILON)
      let holders: Part[] = []
      for (let i = 0; i < stretches && !(first && first.fraction < i / stretches); i++) {
        const parts = this.#find(bounds, options)
        if (i === 0) holders = parts.filter((part) => measure(hull, 0, 0, part) < -EPSILON)
        if (hitsFromInside && holders.length > 0) {
          return { ...holders[0].contactAt(hull.points, Vector2.ZERO), fraction: 0 }
        }
        for (const part of parts) {
          const fraction = sweep(hull, 0, 0, motion.x, motion.y, part, 0)
          if (fraction >= (first?.fraction ?? Infinity) || gap.distance < -EPSILON) continue
          const normal = new Vector2(gap.x + 0, gap.y + 0)
          const isFromInside = holders.some((holder) => areOneSolid(holder, part))
          if (isFromInside && this.#isWithinSolid(hull, motion.mul(fraction).add(normal.mul(SEAM)), part)) continue
          first = { hull, part, normal, fraction }
        }
        shiftBounds(bounds, stretch.x, stretch.y)
      }
    }
    if (!first) return null
    const { hull, part, normal, fraction } = first
    const { x, y } = motion.mul(fraction)
    const point = touchPoint(hull, x, y, part, normal.x, normal.y)
    return { ...part.contactAt(point, normal), fraction }
  }
}
