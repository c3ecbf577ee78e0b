import { Hitboxes, Node2D, TAU, Timer, Vector2 } from 'ironbark'
import { sound } from '../assets.ts'
import type { Hero } from './hero.ts'
import { BUGS } from './hit-layers.ts'
import { Bolt, Flare, Wisp } from './shots.ts'

const RANGE = 440
const FAN_GAP = 0.14
const WISP_ORBIT = 95

interface Upgrade {
  name: string
  apply(weapons: Weapons): unknown
}

const bolt: Upgrade = { name: 'One more bolt', apply: (weapons) => weapons.bolts++ }
const pierce: Upgrade = { name: 'Bolts pierce', apply: (weapons) => weapons.hitsPerBolt++ }
const haste: Upgrade = { name: 'Faster fire', apply: (weapons) => (weapons.boltTimer.waitTime *= 0.7) }
const wisps: Upgrade = { name: 'Guardian wisps', apply: (weapons) => weapons.addWisps(2) }
const flare: Upgrade = { name: 'Solar flare', apply: (weapons) => (weapons.flareDamage += 3) }
const UPGRADES = [bolt, wisps, haste, flare, bolt, pierce]

/** Fires by itself, and gains an upgrade at each of the hero's levels. Shots are its children. */
export class Weapons extends Node2D {
  readonly boltTimer = this.add(new Timer({ waitTime: 0.24, autostart: true }))
  readonly flareTimer = this.add(new Timer({ waitTime: 3.5, autostart: true }))
  readonly wisps = this.add(new Node2D())
  readonly hero: Hero
  bolts = 1
  hitsPerBolt = 2
  flareDamage = 0

  constructor(hero: Hero) {
    super()
    this.hero = hero
    this.boltTimer.timeout.connect(() => this.fire())
    this.flareTimer.timeout.connect(() => this.flareDamage > 0 && this.flare(this.flareDamage))
  }

  override process(dt: number) {
    this.wisps.position = this.hero.position
    this.wisps.rotation += 3.4 * dt
  }

  /** Returns the name of what was gained. */
  upgrade(): string {
    const upgrade = UPGRADES[(this.hero.level - 2) % UPGRADES.length]
    upgrade.apply(this)
    return upgrade.name
  }

  fire() {
    const from = this.hero.position
    const target = Hitboxes.of(this.tree).nearest(from, BUGS, { maxDistance: RANGE })
    if (!target) return
    const aim = from.angleToPoint(target.node.position)
    for (let i = 0; i < this.bolts; i++) {
      // The first flies true, and the others fan out to either side in turn.
      const stray = Math.ceil(i / 2) * (i % 2 ? FAN_GAP : -FAN_GAP)
      this.add(new Bolt(from, aim + stray, this.hitsPerBolt))
    }
    this.tree.audio.play(sound.shot, { pitch: this.tree.fxRng.range(0.9, 1.1) })
  }

  flare(damage: number) {
    this.add(new Flare(this.hero.position, damage))
  }

  addWisps(count: number) {
    for (let i = 0; i < count; i++) this.wisps.add(new Wisp())
    for (const [index, wisp] of this.wisps.children.entries()) {
      if (wisp instanceof Wisp) wisp.position = Vector2.fromAngle((TAU * index) / this.wisps.childCount, WISP_ORBIT)
    }
  }
}
