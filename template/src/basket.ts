import { clamp, Hitbox, Sprite2D, tex, v } from 'ironbark'

/** Pixels per second. */
const SPEED = 360

export class Basket extends Sprite2D {
  static assets = { picture: tex('basket.png', { resolution: 2 }) }
  readonly hitbox = new Hitbox(this, { size: v(64, 24) })

  override ready() {
    this.texture = Basket.assets.picture
  }

  override process(dt: number) {
    const { input, viewport } = this.tree
    const step = SPEED * dt
    this.x += input.getAxis('left', 'right') * step
    if (input.isActionPressed('follow')) this.x += clamp(input.pointerPosition.x - this.x, -step, step)
    this.x = clamp(this.x, 32, viewport.size.x - 32)
  }
}
