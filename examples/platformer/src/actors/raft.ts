import { Sprite2D, v } from 'ironbark'
import { AnimatableBody2D, CollisionShape2D, RectangleShape2D } from 'ironbark/physics'
import { art } from '../assets.ts'

/** A platform that travels to and fro. */
export class Raft extends AnimatableBody2D {
  /** In pixels, to the right. */
  distance = 288
  /** For one way. */
  seconds = 3

  override ready() {
    this.add(new Sprite2D({ texture: art.raft, y: -23 }))
    this.add(new CollisionShape2D({ shape: new RectangleShape2D({ size: v(96, 16) }), y: -24, oneWayCollision: true }))
    this.createTween({ physics: true, ease: 'sineInOut' })
      .loop()
      .to(this, { x: this.x + this.distance }, this.seconds)
      .wait(0.5)
      .to(this, { x: this.x }, this.seconds)
      .wait(0.5)
  }
}
