import { Hitbox, lerpAngle, Signal } from 'ironbark'
import { sound } from '../assets.ts'
import { Firefly } from './firefly.ts'
import { BUGS, HERO } from './hit-layers.ts'

export const MOST_HEARTS = 5
const SPEED = 200
/** After a bite, the hero is safe for this many seconds. */
const MERCY = 1.2

export class Hero extends Firefly {
  readonly bitten = new Signal()
  readonly grew = new Signal()
  readonly hitbox = new Hitbox(this, { radius: 11, layer: HERO, mask: BUGS })
  hearts = MOST_HEARTS
  level = 1
  dew = 0
  mercyTime = 0

  /** How much dew the next level takes. */
  get dewNeeded() {
    return 3 * this.level * this.level
  }

  override process(dt: number) {
    const push = this.tree.input.getVector('left', 'right', 'up', 'down')
    this.position = this.position.add(push.mul(SPEED * dt))
    if (push.length() > 0) this.body.rotation = lerpAngle(this.body.rotation, push.angle(), 14 * dt)
  }

  override physicsProcess(dt: number) {
    this.mercyTime -= dt
    this.body.alpha = this.mercyTime > 0 && this.mercyTime % 0.2 < 0.1 ? 0.35 : 1
    if (this.mercyTime > 0 || this.hitbox.getOverlaps().length === 0) return
    this.hearts--
    this.mercyTime = MERCY
    this.tree.audio.play(sound.hurt, { priority: 1 })
    this.bitten.emit()
  }

  heal() {
    this.hearts = Math.min(MOST_HEARTS, this.hearts + 1)
    this.tree.audio.play(sound.grow, { pitch: 1.5, priority: 1 })
  }

  drink() {
    this.dew++
    this.tree.audio.play(sound.dew, { pitch: 1 + this.dew / this.dewNeeded / 2 })
    if (this.dew < this.dewNeeded) return
    this.dew = 0
    this.level++
    this.tree.audio.play(sound.grow, { priority: 1 })
    this.grew.emit()
  }
}
