import { checkBits, checkInteger, checkKeys, checkNumber } from '../../core/checks.ts'
import { views } from '../../core/kernel/index.ts'
import { checkVector } from '../../core/math/check-vector.ts'
import type { Vector2, Vector2Like } from '../../core/math/index.ts'
import type { Node2D } from '../../core/scene/nodes/node2d.ts'
import { SLOT } from '../../core/scene/nodes/symbols.ts'
import { scripts } from '../../core/scene/tree/slot-table.ts'
import { AREA_KINDS, CONTACT_MORE, HITBOX_KIND, SOLID_KINDS } from '../../generated/world/collision/abi.ts'
import { collisionKernel } from '../../generated/world/collision/part.ts'
import type { Outline } from '../collision/outline.ts'
import { aimProbe, type Contact, POINT, readBatch, readContact, writeBatch } from '../collision/pieces.ts'
import { checkShape, OUTLINES, type Shape2D } from '../collision/shapes.ts'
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
  /** Whether nodes are also found by their hitboxes. Default false. */
  collideWithHitboxes?: boolean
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

const QUERY_KEYS = ['collisionMask', 'exclude', 'collideWithBodies', 'collideWithAreas', 'collideWithHitboxes']
const RAY_KEYS = [...QUERY_KEYS, 'hitFromInside']
const SHAPE_KEYS = [...QUERY_KEYS, 'rotation']

function kindsOf({ collideWithBodies = true, collideWithAreas, collideWithHitboxes }: QueryOptions): number {
  return (
    (collideWithBodies ? SOLID_KINDS : 0) |
    (collideWithAreas ? AREA_KINDS : 0) |
    (collideWithHitboxes ? HITBOX_KIND : 0)
  )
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
    return this.#space.settings.gravity
  }
  set gravity(gravity: Vector2Like) {
    this.#space.settings.gravity = checkVector('gravity', gravity)
    this.#space.solver?.configure()
  }

  /** How many passes the solver makes in a step. More make tall stacks and chains stiffer. Default 4. */
  get solverIterations(): number {
    return this.#space.settings.solverIterations
  }
  set solverIterations(count: number) {
    this.#space.settings.solverIterations = checkInteger('solverIterations', count, 1, 256)
    this.#space.solver?.configure()
  }

  /** How many bodies and areas are in the world. */
  get bodyCount(): number {
    return this.#space.bodies.size
  }

  /** The nodes that hold a point, in the order in which they entered the world. */
  intersectPoint(point: Vector2Like, options: QueryOptions = {}): Node2D[] {
    return this.#intersect(POINT, checkVector('point', point), checkKeys('intersectPoint', options, QUERY_KEYS))
  }

  /** The nodes that a shape at this position overlaps or touches, in the order in which they entered the world. */
  intersectShape(shape: Shape2D, position: Vector2Like, options: ShapeQueryOptions = {}): Node2D[] {
    checkKeys('intersectShape', options, SHAPE_KEYS)
    return this.#intersect(checkShape(shape)[OUTLINES], checkVector('position', position), options)
  }

  /** The first thing on the line between two points, or null. */
  intersectRay(from: Vector2Like, to: Vector2Like, options: RayOptions = {}): CastHit | null {
    const { hitFromInside = false } = checkKeys('intersectRay', options, RAY_KEYS)
    return this.#cast(POINT, checkVector('from', from), checkVector('to', to), options, hitFromInside)
  }

  /** The first thing that a moving shape meets, or null. What it overlaps at the start is met there, with a zero normal. */
  castShape(shape: Shape2D, from: Vector2Like, to: Vector2Like, options: ShapeQueryOptions = {}): CastHit | null {
    checkKeys('castShape', options, SHAPE_KEYS)
    return this.#cast(checkShape(shape)[OUTLINES], checkVector('from', from), checkVector('to', to), options, true)
  }

  /** Another game may have the id of one that has ended. */
  get #treeId(): number {
    return this.#space.core.destroyed ? 0 : this.#space.core.id
  }

  /** Readies the kernel for a query, and returns the probe and the mask. */
  #aim(outlines: readonly Outline[], { x, y }: Vector2, options: ShapeQueryOptions): [number, number] {
    const { collisionMask = -1, exclude = [], rotation = 0 } = options
    const mask = checkBits('collisionMask', collisionMask) | 0
    const overlooked = exclude.map((node) => node?.[SLOT] ?? 0)
    checkNumber('rotation', rotation)
    this.#space.tiles.flush()
    const probe = aimProbe(outlines, x, y, rotation)
    writeBatch(overlooked)
    return [probe, mask]
  }

  #intersect(outlines: readonly Outline[], position: Vector2, options: ShapeQueryOptions): Node2D[] {
    const [probe, mask] = this.#aim(outlines, position, options)
    collisionKernel().intersectProbe(probe, this.#treeId, kindsOf(options), mask)
    return [...new Set(readBatch())].map((slot) => scripts[slot] as Node2D)
  }

  #cast(
    outlines: readonly Outline[],
    from: Vector2,
    to: Vector2,
    options: QueryOptions,
    hitsFromInside: boolean,
  ): CastHit | null {
    const [probe, mask] = this.#aim(outlines, from, options)
    const { x, y } = to.sub(from)
    if (!collisionKernel().castProbe(probe, this.#treeId, kindsOf(options), mask, x, y, Boolean(hitsFromInside)))
      return null
    const { collider, shape, position, normal } = readContact()
    return { collider, shape, position, normal, fraction: views.argument[CONTACT_MORE] }
  }
}
