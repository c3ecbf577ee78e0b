import { Sprite2D, v, Vector2 } from 'ironbark'
import { CollisionShape2D, RectangleShape2D, RigidBody2D } from 'ironbark/physics'
import { art } from '../assets.ts'

const LONGEST_FALL = 400

/** Can be pushed and stood on. One that is lost comes back, since the way on may need it. */
export class Crate extends RigidBody2D {
  #home = Vector2.ZERO

  override ready() {
    this.#home = this.position
    this.add(new Sprite2D({ texture: art.crate, y: -15 }))
    this.add(new CollisionShape2D({ shape: new RectangleShape2D({ size: v(30, 30) }), y: -15 }))
    this.friction = 0.4
  }

  override physicsProcess() {
    if (this.y < this.#home.y + LONGEST_FALL) return
    this.position = this.#home
    this.rotation = this.angularVelocity = 0
    this.linearVelocity = Vector2.ZERO
    this.resetInterpolation()
  }
}
