import { AnimatedSprite2D, Node2D, Sprite2D, v } from 'ironbark'
import { art } from '../assets.ts'

/** The hero's looks: a body in a pool of light. */
export class Firefly extends Node2D {
  readonly pool = this.add(
    new Sprite2D({ texture: art.glow, scale: v(5, 5), modulate: '#ffae42', alpha: 0.42, blendMode: 'add', zIndex: -1 }),
  )
  readonly halo = this.add(
    new Sprite2D({ texture: art.glow, scale: v(0.6, 0.6), modulate: '#ffd23f', blendMode: 'add' }),
  )
  readonly body = this.add(
    new AnimatedSprite2D({
      spriteFrames: art.firefly,
      autoplay: 'default',
      rotationDegrees: -90,
      scale: v(1.25, 1.25),
      zIndex: 3,
    }),
  )

  override ready() {
    this.pool
      .createTween({ ease: 'sineInOut' })
      .to(this.pool, { alpha: 0.52 }, 0.9)
      .to(this.pool, { alpha: 0.42 }, 0.9)
      .loop()
  }
}
