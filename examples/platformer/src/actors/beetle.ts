import { AnimatedSprite2D, v } from 'ironbark'
import { Area2D, CharacterBody2D, CollisionShape2D, RayCast2D, RectangleShape2D } from 'ironbark/physics'
import { art } from '../assets.ts'
import { Fox } from './fox.ts'
import { FOX } from './layers.ts'

const SPEED = 45
const shape = new RectangleShape2D({ size: v(26, 20) })

/** Walks to and fro on level ground. It hurts the fox, unless the fox lands on it. */
export class Beetle extends CharacterBody2D {
  readonly sprite = this.add(new AnimatedSprite2D({ spriteFrames: art.beetle, pivot: v(0.5, 1), autoplay: 'default' }))
  readonly feeler = this.add(new RayCast2D({ y: -4, targetPosition: v(0, 12) }))
  readonly shell = this.add(new Area2D({ collisionLayer: 0, collisionMask: FOX }))
  heading = -1

  override ready() {
    this.collisionLayer = 0
    this.add(new CollisionShape2D({ shape, y: -10 }))
    this.shell.add(new CollisionShape2D({ shape, y: -10 }))
    this.shell.bodyEntered.connect((body) => body instanceof Fox && this.#meet(body))
  }

  override physicsProcess(dt: number) {
    this.feeler.x = this.heading * 16
    if (this.isOnFloor && (this.isOnWall || !this.feeler.isColliding)) this.heading *= -1
    this.sprite.flipH = this.heading < 0
    this.velocity = v(this.heading * SPEED, this.velocity.y + this.tree.physics.gravity.y * dt)
    this.moveAndSlide()
  }

  #meet(fox: Fox) {
    if (fox.velocity.y <= 0) return fox.wasHurt.emit()
    fox.leap()
    this.shell.queueFree()
    this.setPhysicsProcess(false)
    this.createTween()
      .to(this.sprite, { scale: v(1.4, 0.2), alpha: 0 }, 0.25)
      .call(() => this.queueFree())
  }
}
