import {
  AnimationPlayer,
  BakedAnimation,
  BakedMesh2D,
  Camera2D,
  clamp,
  Color,
  LevelOfDetail2D,
  Node2D,
  Random,
  Scene,
  Sprite2D,
  TAU,
  v,
  Vector2,
} from 'ironbark'
import { art, atlas } from './art.ts'
import { Hero } from './hero.ts'
import { Hud } from './hud.ts'
import { moves } from './moves.ts'
import { Mushroom } from './mushroom.ts'

const GUARDS = 12
/** In pixels, before the ground is flattened by `SLANT`. */
const CLEARING = 330
const SPACING = 42
const SLANT = v(1, 0.6)
/** Each clan fills bands of this height, since neighbours in draw order share a call only if they share a bake. */
const BAND = 170
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5))

/** A live hero, guards who are live only up close, and a baked crowd. */
export class Muster extends Scene {
  static override assets = { atlas }
  static crowdSize = 10_000

  readonly ground = this.add(new Node2D())
  readonly folk = this.add(new Node2D({ ySort: true }))
  readonly hero = this.folk.add(new Hero())
  readonly camera = this.add(new Camera2D({ followTarget: this.hero, offset: v(0, -30), smoothing: 0.15 }))
  readonly hud = this.add(new Hud())
  zoom = 1.1

  override ready(): void {
    const capOf = (clan: number) => art.caps[clan + 1]
    const clans = [0, 1, 2, 3].map(
      (clan) => new BakedAnimation({ model: () => new Mushroom(capOf(clan)), library: moves }),
    )
    this.ground.add(new Sprite2D({ texture: art.spot, scale: SLANT.mul(CLEARING / 22), modulate: '#7fa855' }))
    this.addCrowd(clans)
    for (let i = 0; i < GUARDS; i++) {
      const position = Vector2.fromAngle((i / GUARDS) * TAU, CLEARING * 0.68).mul(SLANT)
      this.addGuard(position, new Mushroom(capOf(i % clans.length)), clans[i % clans.length], i % 2 ? 'walk' : 'idle')
    }
  }

  override process(dt: number): void {
    const { input } = this.tree
    const notches = Number(input.isActionJustPressed('wheelIn')) - Number(input.isActionJustPressed('wheelOut'))
    this.zoom = clamp(this.zoom * 1.2 ** (notches + input.getAxis('zoomOut', 'zoomIn') * 8 * dt), 0.13, 4)
    this.camera.zoom = this.camera.zoom.x + (this.zoom - this.camera.zoom.x) * Math.min(1, dt * 12)
  }

  /** They stand as a sunflower's seeds do, and a cheer runs outward through them. */
  addCrowd(clans: BakedAnimation[]): void {
    const random = new Random(1)
    for (let i = 0; i < Muster.crowdSize; i++) {
      const radius = Math.sqrt(CLEARING ** 2 + SPACING ** 2 * i)
      const position = Vector2.fromAngle(i * GOLDEN_ANGLE, radius).mul(SLANT)
      const size = random.range(0.85, 1.05)
      const cheers = random.chance(0.8)
      this.folk.add(
        new BakedMesh2D({
          baked: clans[Math.abs(Math.round(position.y / BAND)) % clans.length],
          position,
          scale: v(position.x > 0 ? -size : size, size),
          animation: cheers ? 'cheer' : 'idle',
          animationTime: cheers ? -radius / 400 : random.range(0, 3),
          speedScale: cheers ? 1 : random.range(0.7, 1.4),
          modulate: new Color(random.range(0.8, 1), random.range(0.8, 0.95), random.range(0.8, 0.95)),
        }),
      )
    }
  }

  addGuard(position: Vector2, live: Mushroom, baked: BakedAnimation, autoplay: string): void {
    const scale = v(position.x > 0 ? -1 : 1, 1)
    const levels = this.folk.add(new LevelOfDetail2D({ position, scale, diameter: 70, thresholds: [45] }))
    const player = levels.add(live).add(new AnimationPlayer({ library: moves, autoplay }))
    live.add(new Sprite2D({ texture: art.spot, scale: v(1.2, 0.45), modulate: '#fff2a0', showBehindParent: true }))
    levels.add(new BakedMesh2D({ baked, followedPlayer: player }))
  }
}
