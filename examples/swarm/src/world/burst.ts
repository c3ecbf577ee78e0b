import { type ColorLike, Node2D, Sprite2D, v, type Vector2 } from 'ironbark'
import { art } from '../assets.ts'

/** A flash and a few sparks, which frees itself. */
export class Burst extends Node2D {
  readonly reach: number

  constructor(position: Vector2, color: ColorLike, reach: number) {
    super({ position, modulate: color, zIndex: 2 })
    this.reach = reach
  }

  override ready() {
    const { fxRng } = this.tree
    const size = this.reach / 90
    this.add(new Sprite2D({ texture: art.glow, scale: v(size, size), alpha: 0.3, blendMode: 'add' }))
    const tween = this.createTween({ ease: 'quadOut' }).to(this, { alpha: 0 }, 0.4, { ease: 'quadIn' })
    for (let i = 0; i < 5; i++) {
      const spark = this.add(new Sprite2D({ texture: art.white, scale: v(0.7, 0.7), rotation: i }))
      tween.parallel().to(spark, { position: fxRng.direction().mul(this.reach * fxRng.range(0.5, 1.2)) }, 0.4)
    }
    tween.call(() => this.queueFree())
  }
}
