import { Hitbox, Sprite2D, tex } from 'ironbark'

export class Star extends Sprite2D {
  static assets = { picture: tex('star.png', { resolution: 2 }) }
  readonly hitbox = new Hitbox(this, { radius: 12 })

  override ready() {
    this.texture = Star.assets.picture
  }

  override process(dt: number) {
    this.y += 140 * dt
    this.rotation += dt
    if (this.y > this.tree.viewport.size.y + 20) this.queueFree()
  }
}
