import { Scene, Sprite2D, v, type Vector2 } from 'ironbark'
import { art } from './assets.ts'
import { Dropper } from './dropper.ts'
import { Hud, Verdict } from './hud.ts'
import { Jar } from './jar.ts'

/** One game: from an empty jar until it overflows. */
export class Table extends Scene {
  static override assets = art

  score = 0
  verdict: Verdict | null = null
  readonly #sky = this.add(new Sprite2D({ texture: art.sky, pivot: v(0, 0) }))
  readonly dropper = new Dropper()
  readonly jar = new Jar()
  readonly hud = new Hud({ zIndex: 1 })

  override ready(): void {
    const { dropper, jar, hud } = this
    hud.best.text = `${this.tree.storage.get('best', 0)}`
    dropper.dealt.connect(() => hud.next.show(dropper.nextRank, 26 + 5 * dropper.nextRank))
    dropper.released.connect((rank, position) => {
      hud.hint.visible = false
      jar.drop(rank, position)
    })
    jar.merged.connect((rank, position) => this.#award(rank * (rank + 1), position))
    jar.overflowed.once(() => this.#finish())
    for (const part of [dropper, jar, hud]) this.add(part)

    // A touch that the system cancels never comes up, so it drops nothing.
    this.#sky.pointerDown.connect(({ global }) => dropper.aim(global.x))
    this.#sky.pointerMoved.connect(({ global }) => dropper.aim(global.x))
    this.#sky.pointerUp.connect(() => dropper.release())
  }

  #award(points: number, position: Vector2): void {
    this.score += points
    this.hud.score.text = `${this.score}`
    this.hud.floatPoints(points, position)
  }

  #finish(): void {
    const { storage } = this.tree
    const isBest = this.score > storage.get('best', 0)
    if (isBest) storage.set('best', this.score)
    for (const part of [this.#sky, this.dropper, this.jar]) part.processMode = 'disabled'
    this.verdict = this.add(new Verdict(this.score, isBest))
  }
}
