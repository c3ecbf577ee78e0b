import { AnimationPlayer, v } from 'ironbark'
import { art } from './art.ts'
import { moves } from './moves.ts'
import { Mushroom } from './mushroom.ts'

/** Pixels a second. */
const SPEED = 190
const SIZE = 1.5

export class Hero extends Mushroom {
  readonly player = this.add(new AnimationPlayer({ library: moves, autoplay: 'idle', defaultBlendTime: 0.15 }))

  constructor() {
    super(art.caps[0])
    this.scale = v(SIZE, SIZE)
  }

  override process(dt: number): void {
    const { player } = this
    const { input } = this.tree
    if (input.isActionJustPressed('attack')) player.play('attack', { blend: 0.05 })
    if (player.currentAnimation === 'attack' && player.isPlaying) return
    const way = input.getVector('left', 'right', 'up', 'down')
    player.play(way.length() > 0 ? 'walk' : 'idle')
    this.position = this.position.add(way.mul(SPEED * dt))
    if (way.x !== 0) this.scale = v(Math.sign(way.x) * SIZE, SIZE)
  }
}
