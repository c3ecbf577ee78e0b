import { Hitbox, Signal, Sprite2D, type Node2D, type Texture, type Vector2 } from 'ironbark'
import { HERO, PICKUPS } from './hit-layers.ts'

const MAGNET_RADIUS = 210
const LIFETIME = 9

/** Lies where a bug died. It flies to a hero who comes near, and fades if none does. */
export class Pickup extends Sprite2D {
  readonly collected = new Signal()
  readonly magnet = new Hitbox(this, { radius: MAGNET_RADIUS, layer: PICKUPS, mask: HERO })
  collector: Node2D | null = null
  speed = 0
  timeLeft = LIFETIME

  constructor(texture: Texture, position: Vector2) {
    super({ texture, position })
    this.magnet.entered.connect(({ node }) => (this.collector = node))
  }

  override process(dt: number) {
    if (this.collector) return this.flyTo(this.collector.position, dt)
    this.timeLeft -= dt
    if (this.timeLeft > 0) this.alpha = Math.min(1, this.timeLeft)
    else this.queueFree()
  }

  flyTo(goal: Vector2, dt: number) {
    this.speed += 1400 * dt
    this.position = this.position.moveToward(goal, this.speed * dt)
    if (this.position.distanceTo(goal) > 14) return
    this.collected.emit()
    this.queueFree()
  }
}
