import { ColorRect, Random, rect, Scene, Sprite2D, type Texture, TilingSprite2D, v, type Vector2 } from 'ironbark'
import { art } from '../assets.ts'
import { ON_FIELD, ON_MINIMAP } from '../layers.ts'
import { Army, CROWN, HORDE } from './army.ts'
import { Fighter } from './fighter.ts'
import { Lookout } from './lookout.ts'

export const FIELD = rect(0, 0, 3600, 2200)
const TREES = 110

interface Plan {
  title: string
  /** Decides where everything stands, so that a map starts the same on each visit. */
  seed: number
  ground: Texture
  tree: Texture
}

/** Two armies on a map. Everything is added to a layer, and nothing here cleans up: the change of scene does. */
export abstract class Battlefield extends Scene {
  static override assets: Record<string, unknown> = art
  static armySize = 500

  abstract readonly plan: Plan
  readonly armies = [new Army(CROWN), new Army(HORDE)] as const
  readonly camera = this.add(
    new Lookout({ position: FIELD.center, limits: FIELD, zoom: 1.3, visibilityMask: ON_FIELD }),
  )

  /** Changes to the next map. */
  abstract moveOn(): Promise<boolean>

  override ready(): void {
    const dice = new Random(this.plan.seed)
    const anywhere = (): Vector2 => v(dice.range(60, FIELD.width - 60), dice.range(80, FIELD.height - 20))
    const actors = this.tree.layers.get('actors')
    this.#layGround()
    for (let i = 0; i < TREES; i++) {
      const tree = actors.add(new Sprite2D({ texture: this.plan.tree, position: anywhere(), pivot: v(0.5, 0.95) }))
      tree.add(new Sprite2D({ texture: art.shadow, scale: v(3, 2.6), drawLayer: 'treeShadows' }))
    }
    for (let i = 0; i < Battlefield.armySize; i++) {
      const post = anywhere()
      const [left, right] = this.armies.map((army) => actors.add(new Fighter(army, post, dice)))
      left.foe = right
      right.foe = left
    }
  }

  #layGround(): void {
    const { layers } = this.tree
    const visibilityLayers = ON_FIELD | ON_MINIMAP
    layers.get('ground').add(new TilingSprite2D({ texture: this.plan.ground, size: FIELD.size, visibilityLayers }))
    layers.get('ground').add(new ColorRect({ size: FIELD.size, color: '#0b1220b0', visibilityLayers: ON_MINIMAP }))
  }
}
