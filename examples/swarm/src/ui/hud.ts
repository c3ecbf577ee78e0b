import { Node2D, Sprite2D, v } from 'ironbark'
import { art } from '../assets.ts'
import type { Arena } from '../scenes/arena.ts'
import { MOST_HEARTS } from '../world/hero.ts'
import { Overlay } from './overlay.ts'
import { clock, GOLD, text } from './text.ts'

const WIDTH = 620
const HEIGHT = 62
const BAR_HEIGHT = 6

/** A rectangle of one colour, from its top left corner. */
const block = (x: number, y: number, width: number, height: number, modulate: string): Sprite2D =>
  new Sprite2D({ texture: art.white, pivot: v(0, 0), x, y, scale: v(width, height).div(art.white.width), modulate })

export class Hud extends Overlay {
  readonly redness = this.middle.add(
    new Sprite2D({ texture: art.white, scale: v(999, 999), modulate: '#ff2040', alpha: 0 }),
  )
  readonly panel = this.add(new Node2D())
  readonly plate = this.panel.add(block(-WIDTH / 2, 0, WIDTH, HEIGHT, '#0a0718e6'))
  readonly track = this.panel.add(block(-WIDTH / 2, HEIGHT, WIDTH, BAR_HEIGHT, '#2a3358'))
  readonly dewBar = this.panel.add(block(-WIDTH / 2, HEIGHT, 0, BAR_HEIGHT, '#9bf542'))
  readonly score = this.panel.add(text({ y: HEIGHT / 2, fontSize: 38, color: GOLD }))
  readonly progress = this.panel.add(text({ x: WIDTH / 2 - 20, y: HEIGHT / 2, pivot: v(1, 0.5), fontSize: 23 }))
  readonly hearts = Array.from({ length: MOST_HEARTS }, (_, index) =>
    this.panel.add(new Sprite2D({ texture: art.heart, x: -WIDTH / 2 + 34 + index * 32, y: HEIGHT / 2 })),
  )
  readonly arena: Arena

  constructor(arena: Arena) {
    super()
    this.arena = arena
  }

  override fit() {
    super.fit()
    this.panel.position = v(this.middle.x, this.tree.viewport.safeRect.y + 14)
  }

  override process() {
    const { hero, score, seconds } = this.arena
    this.score.text = `${score}`
    this.progress.text = `Level ${hero.level}   ${clock(seconds)}`
    this.dewBar.scale = this.track.scale.mul(v(hero.dew / hero.dewNeeded, 1))
    for (const [index, heart] of this.hearts.entries()) heart.alpha = index < hero.hearts ? 1 : 0.2
  }

  flash() {
    this.createTween().to(this.redness, { alpha: 0 }, 0.35, { from: { alpha: 0.35 } })
  }

  announce(news: string) {
    const line = this.addLine(news, -70, 28, '#b8ff70')
    line
      .createTween()
      .to(line, { y: -120 }, 0.5, { ease: 'backOut' })
      .to(line, { alpha: 0 }, 0.4, { delay: 0.8 })
      .call(() => line.queueFree())
  }
}
