import type { RigidBody } from '@dimforge/rapier2d-compat'
import { Vector2 } from '../../../core/math/index.ts'

/** A rigid body's settings. The velocities count only while the solver has no copy of the body. */
export class Dynamics {
  mass = 1
  gravityScale = 1
  linearDamp = 0
  angularDamp = 0
  lockRotation = false
  canSleep = true
  sleeping = false
  linearVelocity = Vector2.ZERO
  angularVelocity = 0
  constantForce = Vector2.ZERO
  constantTorque = 0
  // What acts during the next step only.
  force = Vector2.ZERO
  torque = 0

  /** Hands over all that can change on a live body, but for its mass and motion. */
  configure(rigid: RigidBody): void {
    rigid.setGravityScale(this.gravityScale, false)
    rigid.setLinearDamping(this.linearDamp)
    rigid.setAngularDamping(this.angularDamp)
    rigid.lockRotations(this.lockRotation, false)
    this.#setForces(rigid)
  }

  endStep(rigid: RigidBody | null): void {
    this.force = Vector2.ZERO
    this.torque = 0
    if (rigid) this.#setForces(rigid)
  }

  keepMotionOf(rigid: RigidBody): void {
    if (!rigid.isDynamic()) return
    this.linearVelocity = Vector2.from(rigid.linvel())
    this.angularVelocity = rigid.angvel()
    this.sleeping = false
  }

  #setForces(rigid: RigidBody): void {
    rigid.resetForces(false)
    rigid.resetTorques(false)
    rigid.addForce(this.constantForce.add(this.force), false)
    rigid.addTorque(this.constantTorque + this.torque, false)
  }
}
