import { Node2D, Sprite2D, v } from 'ironbark'
import { art } from '../assets.ts'

/** How many tiles lie to each side of the middle one. */
const REACH = 4

/** Endless ground: a patch of tiles that keeps under the view, in jumps of one tile. */
export class Meadow extends Node2D {
  override ready() {
    this.zIndex = -2
    for (let row = -REACH; row <= REACH; row++) {
      for (let column = -REACH; column <= REACH; column++) {
        this.add(new Sprite2D({ texture: art.meadow, position: v(column, row).mul(art.meadow.width) }))
      }
    }
  }

  override process() {
    const { camera } = this.tree.viewport
    if (camera) this.position = camera.viewCenter.div(art.meadow.width).round().mul(art.meadow.width)
  }
}
