import { Label, Portal, Scene, sfx, Timer, v } from 'ironbark'
import { Basket } from './basket.ts'
import { Star } from './star.ts'

const HINT = 'Catch the stars: arrow keys, a gamepad or a finger'

export class Level extends Scene {
  static override assets = { Basket, Star, chime: sfx('chime.wav') }
  readonly basket = this.add(new Basket({ position: v(320, 320) }))
  readonly label = this.add(new Label({ position: v(16, 12), fontSize: 20, zIndex: 1 }))
  readonly hint = this.add(new Label({ text: HINT, position: v(320, 180), pivot: v(0.5, 0.5), fontSize: 20 }))
  score = 0
  warning = ''

  override ready() {
    const { storage } = this.tree
    this.add(new Timer({ waitTime: 0.8, autostart: true })).timeout.connect(() => this.dropStar())
    this.basket.hitbox.entered.connect(({ node }) => {
      if (node instanceof Star) this.catchStar(node)
    })
    storage.failed.connect(() => (this.warning = '   (cannot save)'))
    // A damaged record would block every later one. One from a newer version of the game must stay.
    if (storage.isDamaged('best') || typeof storage.get('best', 0) !== 'number') storage.remove('best')
    this.showScore()
    this.tree.get(Portal).startGameplay()
  }

  dropStar() {
    this.add(new Star({ position: v(this.tree.rng.range(20, 620), -20) }))
  }

  catchStar(star: Star) {
    const { audio, storage } = this.tree
    star.queueFree()
    audio.play(Level.assets.chime)
    this.hint.visible = false
    this.score++
    if (this.score > storage.get('best', 0)) storage.set('best', this.score)
    this.showScore()
  }

  showScore() {
    this.label.text = `Score ${this.score}   Best ${this.tree.storage.get('best', 0)}${this.warning}`
  }
}
