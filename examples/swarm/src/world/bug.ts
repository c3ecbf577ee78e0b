import { clamp, Hitbox, Sprite2D, type Vector2 } from 'ironbark'
import { art } from '../assets.ts'
import { BUGS } from './hit-layers.ts'
import type { Horde } from './horde.ts'

/** A kind has a row of the sheet. `swirl` is how fast it circles, and its sign which way. */
export const KINDS = {
  gnat: { row: 0, radius: 8, health: 1, speed: 105, swirl: 95, score: 1, color: '#8f7bff' },
  beetle: { row: 1, radius: 11, health: 3, speed: 75, swirl: 50, score: 3, color: '#1fc2b0' },
  wasp: { row: 2, radius: 9, health: 2, speed: 165, swirl: 150, score: 5, color: '#ff4f9a' },
  stag: { row: 3, radius: 24, health: 24, speed: 62, swirl: -35, score: 25, color: '#f0562e' },
}
export type Kind = (typeof KINDS)[keyof typeof KINDS]

const COLUMNS = 3
const FLASH_COLUMN = 2
/** A bug that dares to come this near the light attacks it. */
export const LIGHT_RADIUS = 400
const RETREAT_SPEED = 150

/** One of the 20,000. It circles the light, a little nearer all the time, and then charges. */
export class Bug extends Sprite2D {
  readonly horde: Horde
  readonly kind: Kind
  readonly hitbox: Hitbox
  /** Each is a little faster or slower, or they would pile up in lines. */
  readonly pace: number
  /** How far from the light it keeps. */
  fear: number
  health: number
  wingbeats: number
  flashTime = 0

  constructor(horde: Horde, kind: Kind, offset: Vector2) {
    super({ texture: art.bugs, hframes: COLUMNS, vframes: 4, position: horde.light.position.add(offset) })
    this.horde = horde
    this.kind = kind
    this.hitbox = new Hitbox(this, { radius: kind.radius, layer: BUGS })
    this.fear = offset.length()
    this.health = kind.health
    this.pace = horde.tree.rng.range(0.7, 1.3)
    this.wingbeats = horde.tree.fxRng.range(0, 2)
    if (kind === KINDS.stag) this.zIndex = 1
  }

  override process(dt: number) {
    const { light, boldness } = this.horde
    const { speed, swirl, row } = this.kind
    const toLight = light.globalPosition.sub(this.globalPosition)
    const distance = toLight.length()

    this.fear -= boldness * dt
    const isCharging = this.fear < LIGHT_RADIUS
    // Charges get faster with the horde's boldness, so in the end there is no outrunning them.
    const inward = isCharging ? speed + boldness * 2 : clamp((distance - this.fear) * 2, -RETREAT_SPEED, RETREAT_SPEED)
    const sideways = isCharging ? swirl * 0.25 : swirl
    const toward = toLight.normalized()
    const velocity = toward.mul(inward).add(toward.orthogonal().mul(sideways))
    this.position = this.position.add(velocity.mul(this.pace * dt))
    this.rotation = velocity.angle()

    this.wingbeats += dt * speed * 0.1
    this.flashTime -= dt
    this.frame = row * COLUMNS + (this.flashTime > 0 ? FLASH_COLUMN : Math.floor(this.wingbeats) % 2)
  }

  hurt(damage: number) {
    this.flashTime = 0.09
    this.health -= damage / this.horde.toughness
    if (this.health > 0) return
    this.hitbox.enabled = false
    this.horde.killed.emit(this)
    this.queueFree()
  }
}
