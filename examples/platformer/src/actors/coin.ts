import { Signal, Sprite2D, v } from 'ironbark'
import { Area2D, CircleShape2D, CollisionShape2D } from 'ironbark/physics'
import { art } from '../assets.ts'
import { FOX } from './layers.ts'

export class Coin extends Area2D {
  readonly collected = new Signal(this)
  readonly sprite = this.add(new Sprite2D({ texture: art.coin, y: -16 }))

  override ready() {
    this.collisionLayer = 0
    this.collisionMask = FOX
    this.add(new CollisionShape2D({ shape: new CircleShape2D({ radius: 10 }), y: -16 }))
    this.bodyEntered.connect(() => this.#collect())
  }

  override process() {
    this.sprite.y = -16 + 2 * Math.sin(this.tree.time * 4 + this.x / 30)
  }

  #collect() {
    this.collisionMask = 0
    this.collected.emit()
    this.setProcess(false)
    this.createTween({ ease: 'quadOut' })
      .to(this.sprite, { y: -56, scale: v(1.6, 1.6), alpha: 0 }, 0.3)
      .call(() => this.queueFree())
  }
}
