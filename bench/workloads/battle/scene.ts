// The layers and the traffic of examples/battle, with the whole field on the screen, so that no engine gains by culling.
import { type Body, type Mover, scatter, seededRandom } from '../../stages/movers.ts'
import { DT } from '../../stages/view.ts'

const COUNT = 1_000
const NAMES = ['Alric', 'Bedwin', 'Cormund', 'Edda', 'Grub', 'Snag', 'Krikk', 'Thrash']
const HITS_PER_FRAME = 8
const EFFECT_FRAMES = 48

export const FONT = { family: 'sans-serif', size: 16, characters: [...new Set(NAMES.join('') + '0123456789')].join('') }
export const SHADOW = { y: 8, alpha: 0.4 }
export const BAR = { x: -13, y: -16, width: 26, height: 3, color: 0xff5a48, frameColor: 0x151220 }
export const NAME_Y = -36

export interface Effect extends Body {
  alpha: number
  destroy(): void
}

/** What each engine supplies. Effects are really created and destroyed. */
export interface Cast<Fighter extends Mover> {
  fighter(name: string): Fighter
  showHealth(fighter: Fighter, fraction: number): void
  damageNumber(text: string): Effect
  /** A sprite in the layer behind the characters, or an additive one in the layer in front. */
  skill(inFront: boolean): Effect
}

/** Deals the hits and animates the effects. Moving the fighters is left to each engine. */
export class Battle<Fighter extends Mover> {
  readonly fighters: Fighter[]
  readonly #cast: Cast<Fighter>
  readonly #random = seededRandom(3)
  /** By the frame that made them, oldest first. */
  readonly #waves: { numbers: Effect[]; skills: Effect[] }[] = []

  constructor(cast: Cast<Fighter>) {
    this.#cast = cast
    this.fighters = scatter(COUNT).map((spawn, index) => {
      const fighter = cast.fighter(NAMES[index % NAMES.length])
      fighter.launch({ ...spawn, vx: spawn.vx / 2, vy: spawn.vy / 2 })
      return fighter
    })
  }

  update(): void {
    if (this.#waves.length === EFFECT_FRAMES) {
      const { numbers, skills } = this.#waves.shift()!
      for (const effect of [...numbers, ...skills]) effect.destroy()
    }
    this.#waves.push({
      numbers: Array.from({ length: HITS_PER_FRAME }, () => this.#hit()),
      skills: [false, true].map((inFront) => this.#place(this.#cast.skill(inFront), this.#anyone())),
    })
    for (const [index, { numbers, skills }] of this.#waves.entries()) {
      const alpha = 1 - (this.#waves.length - 1 - index) / EFFECT_FRAMES
      for (const number of numbers) {
        number.y -= 40 * DT
        number.alpha = alpha
      }
      for (const skill of skills) {
        skill.rotation += 3 * DT
        skill.alpha = alpha
      }
    }
  }

  state(): number[] {
    const effects = this.#waves.flatMap(({ numbers, skills }) => [...numbers, ...skills])
    return [...this.fighters, ...effects].flatMap(({ x, y }) => [x, y])
  }

  #anyone(): Fighter {
    return this.fighters[Math.floor(this.#random() * COUNT)]
  }

  #hit(): Effect {
    const fighter = this.#anyone()
    this.#cast.showHealth(fighter, this.#random())
    return this.#place(this.#cast.damageNumber(`${10 + Math.floor(this.#random() * 190)}`), fighter)
  }

  #place(effect: Effect, { x, y }: Body): Effect {
    effect.x = x
    effect.y = y
    return effect
  }
}
