import { Camera2D, Node2D, Scene } from 'ironbark'
import { HighScore } from '../../../shared/high-score.ts'
import { art, sound } from '../assets.ts'
import { Hud } from '../ui/hud.ts'
import { PauseScreen } from '../ui/pause-screen.ts'
import { TouchControls } from '../ui/touch-controls.ts'
import type { Bug } from '../world/bug.ts'
import { Burst } from '../world/burst.ts'
import { Hero } from '../world/hero.ts'
import { Horde } from '../world/horde.ts'
import { Meadow } from '../world/meadow.ts'
import { Pickup } from '../world/pickup.ts'
import { Weapons } from '../world/weapons.ts'
import { Result } from './result.ts'

/** One run, from the first bug to the last heart. */
export class Arena extends Scene {
  static override assets = { art, sound }
  /** The horde is as dense at any size, so a smaller one plays the same at first. */
  static hordeSize = 20_000

  readonly meadow = this.add(new Meadow())
  readonly hero = this.add(new Hero())
  readonly camera = this.hero.add(new Camera2D({ zoom: 0.72, smoothing: 0.12 }))
  readonly drops = this.add(new Node2D())
  readonly horde = this.add(new Horde(this.hero, Arena.hordeSize))
  readonly weapons = this.add(new Weapons(this.hero))
  readonly hud = this.add(new Hud(this))
  score = 0
  isBest = false
  seconds = 0
  lastPopTime = 0

  override ready() {
    this.add(new TouchControls())
    this.add(new PauseScreen())
    this.horde.killed.connect((bug) => this.reward(bug))
    this.hero.grew.connect(() => this.hud.announce(this.weapons.upgrade()))
    this.hero.bitten.connect(() => this.recoil())
    this.tree.audio.playMusic(sound.theme)
  }

  override process(dt: number) {
    if (this.hero.hearts > 0) this.seconds += dt
    this.horde.boldness = 4 + this.seconds * 0.4
    this.horde.toughness = 1 + (this.seconds * this.seconds) / 1500
  }

  reward({ kind, position }: Bug) {
    const { rng, fxRng, audio, time } = this.tree
    this.score += kind.score
    this.isBest = this.tree.autoload(HighScore).submit(this.score)
    this.add(new Burst(position, kind.color, kind.radius * 4))
    if (rng.chance(0.001)) this.drops.add(new Pickup(art.heart, position)).collected.connect(() => this.hero.heal())
    else if (rng.chance(0.6)) this.drops.add(new Pickup(art.dew, position)).collected.connect(() => this.hero.drink())
    // A flare kills dozens at once, and one pop will do for them all.
    if (time - this.lastPopTime < 0.05) return
    this.lastPopTime = time
    audio.play(sound.pop, { pitch: fxRng.range(0.8, 1.3) })
  }

  recoil() {
    this.hud.flash()
    const shake = this.camera.createTween()
    for (const size of [16, 12, 8, 4, 0]) shake.to(this.camera, { offset: this.tree.fxRng.direction().mul(size) }, 0.04)
    // The flare gives the player room to get away.
    if (this.hero.hearts > 0) this.weapons.flare(6)
    else this.run(() => this.end())
  }

  async end() {
    const { hero, tree } = this
    this.add(new Burst(hero.position, '#ffd23f', 260))
    this.weapons.queueFree()
    this.drops.queueFree()
    hero.visible = false
    hero.processMode = 'disabled'
    tree.audio.music?.stop({ fade: 1 })
    tree.audio.play(sound.over, { priority: 1 })
    await this.wait(1.5)
    await tree.changeScene(Result, { score: this.score, isBest: this.isBest, seconds: this.seconds, level: hero.level })
  }
}
