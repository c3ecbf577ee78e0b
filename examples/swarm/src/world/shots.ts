// What the hero's weapons make. Each is made when it is fired and freed when it is spent.
import { Hitbox, type Options, Sprite2D, v, Vector2 } from 'ironbark'
import { art, sound } from '../assets.ts'
import { Bug } from './bug.ts'
import { BUGS, WEAPONS } from './hit-layers.ts'

/** Hurts each bug that it touches. */
class Shot extends Sprite2D {
  readonly hitbox: Hitbox

  constructor(radius: number, damage: number, options: Options<Sprite2D>) {
    super({ blendMode: 'add', zIndex: 2, ...options })
    this.hitbox = new Hitbox(this, { radius, layer: WEAPONS, mask: BUGS })
    this.hitbox.entered.connect(({ node }) => node instanceof Bug && node.hurt(damage))
  }
}

/** Flies straight, through a number of bugs. */
export class Bolt extends Shot {
  readonly velocity: Vector2
  timeLeft = 0.6

  constructor(position: Vector2, rotation: number, hits: number) {
    super(10, 2, { texture: art.bolt, position, rotation, scale: v(1.3, 1.3) })
    this.velocity = Vector2.fromAngle(rotation, 720)
    this.hitbox.entered.connect(() => {
      if (--hits > 0) return
      this.hitbox.enabled = false
      this.queueFree()
    })
  }

  override process(dt: number) {
    this.x += this.velocity.x * dt
    this.y += this.velocity.y * dt
    this.timeLeft -= dt
    if (this.timeLeft < 0) this.queueFree()
  }
}

/** Stays with the hero, who swings it round. */
export class Wisp extends Shot {
  constructor() {
    super(16, 3, { texture: art.wisp, scale: v(1.4, 1.4) })
  }
}

/** A ring that sweeps outwards. Its hitbox grows with its scale. */
export class Flare extends Shot {
  constructor(position: Vector2, damage: number) {
    super(art.ring.width / 2, damage, { texture: art.ring, position, scale: v(0.1, 0.1) })
  }

  override ready() {
    this.tree.audio.play(sound.flare, { priority: 1 })
    this.createTween()
      .to(this, { scale: v(1.3, 1.3) }, 0.6, { ease: 'cubicOut' })
      .parallel()
      .to(this, { alpha: 0 }, 0.6, { ease: 'quartIn' })
      .call(() => this.queueFree())
  }
}
