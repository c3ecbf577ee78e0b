import { Label, Node2D, Sprite2D, v, type Vector2 } from 'ironbark'
import { art } from '../assets.ts'
import type { Army } from './army.ts'

const SPELL_RADIUS = 60

/** Rises from a fighter who was hit, and fades. */
export class DamageNumber extends Label {
  constructor(feet: Vector2, amount: number, isCritical: boolean) {
    super({
      text: isCritical ? `${amount}!` : `${amount}`,
      position: feet.add(v(0, -62)),
      pivot: v(0.5, 0.5),
      fontSize: isCritical ? 20 : 13,
      fontWeight: 800,
      color: isCritical ? '#ffd23e' : '#fff',
      outlineWidth: 2,
      outlineColor: '#5a1414',
      oversampling: 2,
    })
  }

  override ready(): void {
    this.createTween()
      .to(this, { y: this.y - 30 }, 0.8, { ease: 'cubicOut' })
      .parallel()
      .to(this, { alpha: 0 }, 0.25, { delay: 0.55 })
      .call(() => this.queueFree())
  }
}

/** A rune opens on the ground, under everyone's feet, and then a blast over their heads hurts those who stand on it. */
export class Spell extends Node2D {
  readonly #victims: Army
  readonly #damage: number

  constructor(target: { position: Vector2; army: Army }, color: string, damage: number) {
    super({ position: target.position, modulate: color })
    this.#victims = target.army
    this.#damage = damage
  }

  override ready(): void {
    // The flattened parent lays the turning rune on the ground.
    const rune = this.add(new Node2D({ scale: v(1, 0.55) })).add(new Sprite2D({ texture: art.rune, scale: v(0, 0) }))
    const blast = this.add(
      new Sprite2D({ texture: art.burst, y: -20, alpha: 0, blendMode: 'add', drawLayer: 'skillsInFront' }),
    )
    this.createTween({ ease: 'cubicOut' })
      .to(rune, { scale: v(1, 1), rotation: 2 }, 0.8)
      .call(() => this.#strike())
      .to(blast, { scale: v(1.5, 1.5), rotation: 0.5 }, 0.5, { from: { scale: v(0.3, 0.3) } })
      .parallel()
      .to(blast, { alpha: 0 }, 0.5, { from: { alpha: 1 }, ease: 'quadIn' })
      .parallel()
      .to(rune, { alpha: 0 }, 0.5, { ease: 'linear' })
      .call(() => this.queueFree())
  }

  #strike(): void {
    const { x, y } = this
    for (const fighter of this.#victims.fighters) {
      if ((fighter.x - x) ** 2 + (fighter.y - y) ** 2 < SPELL_RADIUS ** 2) fighter.hurt(this.#damage)
    }
  }
}
