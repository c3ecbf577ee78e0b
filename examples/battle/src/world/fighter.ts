import { ColorRect, Label, Node2D, type Random, Sprite2D, v, type Vector2 } from 'ironbark'
import { art } from '../assets.ts'
import { ON_MINIMAP } from '../layers.ts'
import type { Army, Kind } from './army.ts'
import { DamageNumber, Spell } from './effects.ts'

const SPEED = 46
const BAR = v(26, 3)
const MELEE = { reach: 36, rest: 1.3 }
const MAGIC = { reach: 150, rest: 4.5 }

/** Walks up to its foe and fights. Its shadow, bar, name and marker are its children, and each draws in another layer. */
export class Fighter extends Node2D {
  readonly army: Army
  foe: Fighter = this
  health: number
  readonly #kind: Kind
  readonly #post: Vector2
  readonly #body: Sprite2D
  readonly #bar: ColorRect
  #rest: number
  #stride = 0

  constructor(army: Army, post: Vector2, dice: Random) {
    super()
    const { kinds, syllables, color, nameColor, facing } = army.side
    army.fighters.push(this)
    this.army = army
    this.#post = post
    this.#kind = dice.pick(kinds)
    this.#rest = dice.range(0, this.#style.rest)
    this.health = this.#kind.health
    this.position = post.add(v(-facing * dice.range(16, 70), dice.range(-16, 16)))

    this.add(new Sprite2D({ texture: art.shadow, drawLayer: 'fighterShadows' }))
    this.#body = this.add(new Sprite2D({ texture: art.figures.frame(this.#kind.frame), pivot: v(0.5, 0.92) }))
    const frame = this.add(
      new ColorRect({ x: -14, y: -48, size: BAR.add(v(2, 2)), color: '#151220', drawLayer: 'bars' }),
    )
    this.#bar = frame.add(new ColorRect({ x: 1, y: 1, size: BAR, color }))
    this.add(
      new Label({
        text: syllables.map((choices) => dice.pick(choices)).join(''),
        y: -48,
        pivot: v(0.5, 1),
        fontSize: 10,
        color: nameColor,
        outlineWidth: 1,
        outlineColor: '#151220',
        oversampling: 2,
        drawLayer: 'names',
      }),
    )
    this.add(
      new ColorRect({ size: v(30, 30), pivot: v(0.5, 0.5), color, drawLayer: 'markers', visibilityLayers: ON_MINIMAP }),
    )
  }

  get #style() {
    return this.#kind.castsSpells ? MAGIC : MELEE
  }

  override process(dt: number): void {
    const dx = this.foe.x - this.x
    const dy = this.foe.y - this.y
    const distance = Math.sqrt(dx * dx + dy * dy)
    this.#body.flipH = dx < 0
    this.#rest -= dt
    if (distance > this.#style.reach) {
      this.x += (dx / distance) * SPEED * dt
      this.y += (dy / distance) * SPEED * dt
      this.#body.rotation = 0.1 * Math.sin((this.#stride += 12 * dt))
    } else if (this.#rest <= 0) {
      this.#attack(Math.sign(dx))
    }
  }

  hurt(damage: number): void {
    const { rng, layers } = this.tree
    const isCritical = rng.chance(0.1)
    const amount = Math.round(damage * rng.range(0.7, 1.3) * (isCritical ? 3 : 1))
    layers.get('damage').add(new DamageNumber(this.position, amount, isCritical))
    this.health -= amount
    if (this.health <= 0) this.#comeBack()
    this.#bar.width = (BAR.x * this.health) / this.#kind.health
  }

  #attack(way: number): void {
    const { damage, castsSpells } = this.#kind
    this.#rest = this.#style.rest * this.tree.rng.range(0.8, 1.2)
    this.createTween({ ease: 'quadOut' }).to(this.#body, { x: 0, rotation: 0 }, 0.35, {
      from: { x: 9 * way, rotation: 0.4 * way },
    })
    if (!castsSpells) return this.foe.hurt(damage)
    this.tree.layers.get('skillsBehind').add(new Spell(this.foe, this.army.side.spellColor, damage))
  }

  /** The fallen return from behind their own line, so the armies keep their size. */
  #comeBack(): void {
    this.army.losses++
    this.health = this.#kind.health
    this.position = this.#post.add(v(-this.army.side.facing * 170, this.tree.rng.range(-50, 50)))
    this.createTween().to(this, { alpha: 1 }, 0.6, { from: { alpha: 0 } })
  }
}
