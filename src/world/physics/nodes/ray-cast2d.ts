import { checkBits } from '../../../core/checks.ts'
import { checkVector } from '../../../core/math/check-vector.ts'
import { Vector2, type Vector2Like } from '../../../core/math/index.ts'
import { declareBuiltIn } from '../../../core/properties/table.ts'
import { Node2D } from '../../../core/scene/nodes/node2d.ts'
import { applyOptions, type Options } from '../../../core/scene/nodes/options.ts'
import type { CastHit } from '../physics-world.ts'

/** A ray that moves with its node. It is cast whenever it is read, so it is always current, and otherwise costs nothing. */
export class RayCast2D extends Node2D {
  static {
    declareBuiltIn(this, {
      targetPosition: 'vector',
      collisionMask: 'integer',
      enabled: 'boolean',
      excludeParent: 'boolean',
      exclude: 'data',
      collideWithBodies: 'boolean',
      collideWithAreas: 'boolean',
      hitFromInside: 'boolean',
    })
  }

  /** Whether it hits anything. Default true. */
  enabled = true
  /** Whether it overlooks its parent. Default true. */
  excludeParent = true
  /** Other nodes to overlook. Default none. */
  exclude: readonly Node2D[] = []
  /** Default true. */
  collideWithBodies = true
  /** Default false. */
  collideWithAreas = false
  /** Whether a shape that it starts in is hit there, with a zero normal. Default false. */
  hitFromInside = false
  #target = new Vector2(0, 50)
  #mask = 1

  constructor(options?: Options<RayCast2D>) {
    super()
    applyOptions<RayCast2D>(this, options)
  }

  /** Where it ends, in its own space. Default (0, 50). */
  get targetPosition(): Vector2 {
    return this.#target
  }
  set targetPosition(point: Vector2Like) {
    this.#target = checkVector('targetPosition', point)
  }

  /** The layers that it looks in. Default 1. */
  get collisionMask(): number {
    return this.#mask
  }
  set collisionMask(bits: number) {
    this.#mask = checkBits('collisionMask', bits)
  }

  /** The first thing on the ray now, or null. Throws outside a tree. */
  getHit(): CastHit | null {
    const { tree, parent, collideWithBodies, collideWithAreas, hitFromInside } = this
    if (!this.enabled) return null
    const exclude = this.excludeParent && parent instanceof Node2D ? [parent, ...this.exclude] : this.exclude
    const transform = this.globalTransform
    const options = { collisionMask: this.#mask, exclude, collideWithBodies, collideWithAreas, hitFromInside }
    return tree.physics.intersectRay(transform.origin, transform.apply(this.#target), options)
  }

  /** Whether `getHit` finds anything. */
  get isColliding(): boolean {
    return this.getHit() !== null
  }
}
