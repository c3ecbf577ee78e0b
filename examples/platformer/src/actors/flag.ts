import { AnimatedSprite2D, v } from 'ironbark'
import { Area2D, CollisionShape2D, RectangleShape2D } from 'ironbark/physics'
import { art } from '../assets.ts'
import { FOX } from './layers.ts'

/** The goal. It is too tall to jump over. */
export class Flag extends Area2D {
  override ready() {
    this.collisionLayer = 0
    this.collisionMask = FOX
    this.add(new AnimatedSprite2D({ spriteFrames: art.flag, pivot: v(0.12, 1), autoplay: 'default' }))
    this.add(new CollisionShape2D({ shape: new RectangleShape2D({ size: v(8, 200) }), y: -100 }))
  }
}
