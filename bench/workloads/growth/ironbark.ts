import { Node2D, Sprite2D } from 'ironbark'
import { ironbarkStage } from '../../stages/ironbark.ts'
import { scatter } from '../../stages/movers.ts'
import type { Setting, Trial } from '../../workload.ts'

/** Ten times the nodes are ten times as deep, until the chains are just under the depth limit. */
const chainLength = (count: number): number => Math.min(Math.ceil(count / 51), 990)
const TOP = -1

/** The index of each node's parent. */
const PARENTS = {
  wide: () => TOP,
  deep: (index, count) => (index % chainLength(count) === 0 ? TOP : index - 1),
  bushy: (index) => (index >> 2) - 1,
} satisfies Record<string, (index: number, count: number) => number>

export type Shape = keyof typeof PARENTS
export type Act = 'build' | 'frame' | 'free'

class Shiverer extends Sprite2D {
  shiver = 0.01

  override process(): void {
    this.shiver = -this.shiver
    this.x += this.shiver
  }
}

/** Whatever the shape, the sprites are scattered over the view. They are added one by one, from the top down. */
export async function tree(setting: Setting, shape: Shape, act: Act, count: number): Promise<Trial> {
  const { game, scene, texture, step } = await ironbarkStage(setting)
  const places = scatter(count).map(({ x, y }, index, all) => {
    const parent = PARENTS[shape](index, count)
    return parent === TOP ? { parent, x, y } : { parent, x: x - all[parent].x, y: y - all[parent].y }
  })
  let top: Node2D

  function build(): void {
    top = scene.add(new Node2D())
    const sprites: Sprite2D[] = []
    for (const { parent, x, y } of places) {
      sprites.push((parent === TOP ? top : sprites[parent]).add(new Shiverer({ texture, x, y })))
    }
    step()
  }

  function free(): void {
    top?.free()
    step()
  }

  if (act === 'frame') build()
  const acts = { build: { prepare: free, run: build }, frame: { run: step }, free: { prepare: build, run: free } }
  return { ...acts[act], state: () => [game.tree.nodeCount] }
}
