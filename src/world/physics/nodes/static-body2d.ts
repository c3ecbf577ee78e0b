import { checkVector } from '../../../core/math/check-vector.ts'
import type { Vector2Like } from '../../../core/math/index.ts'
import { declareBuiltIn } from '../../../core/properties/table.ts'
import { applyOptions, type Options } from '../../../core/scene/nodes/options.ts'
import { collisionKernel } from '../../../generated/world/collision/part.ts'
import { BODY } from '../body.ts'
import { PhysicsBody2D } from './collision-object2d.ts'

/** A wall or a floor. Moving it puts it in the new place, and carries nothing along. */
export class StaticBody2D extends PhysicsBody2D {
  static {
    declareBuiltIn(this)
  }

  constructor(options?: Options<StaticBody2D>) {
    super()
    applyOptions<StaticBody2D>(this, options)
  }
}

/** A platform or a door. Moved by a script, a tween or its parent, it carries its riders and pushes rigid bodies. */
export class AnimatableBody2D extends PhysicsBody2D {
  static {
    declareBuiltIn(this)
  }

  constructor(options?: Options<AnimatableBody2D>) {
    super()
    this[BODY].kind = 'animatable'
    applyOptions<AnimatableBody2D>(this, options)
  }

  /** Puts it at a global point without travelling there, so that its riders stay behind. */
  teleportTo(point: Vector2Like): void {
    this.globalPosition = checkVector('point', point)
    collisionKernel().teleportCollider(this[BODY].id)
  }
}
