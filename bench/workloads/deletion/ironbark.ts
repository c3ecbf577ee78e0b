import { Node2D, Sprite2D } from 'ironbark'
import { ironbarkStage } from '../../stages/ironbark.ts'
import { posesOf, scatter, seededRandom, shuffle } from '../../stages/movers.ts'
import type { Setting, Trial } from '../../workload.ts'

export interface Deletion {
  /** How many siblings are freed. One more survives for every ten. */
  count: number
  order: 'forward' | 'reverse' | 'shuffled'
  counting: boolean
}

const survives = (index: number): boolean => index % 11 === 0

/** A run frees the siblings one by one and then steps a frame, so that work put off until then is timed too. */
export async function siblings(setting: Setting, { count, order, counting }: Deletion): Promise<Trial> {
  const { scene, texture, step } = await ironbarkStage(setting)
  const spawns = scatter(count + count / 10)
  let parent = new Node2D()
  let doomed: Sprite2D[] = []
  let survivors: Sprite2D[] = []

  return {
    prepare() {
      parent.free()
      parent = scene.add(new Node2D())
      const sprites = spawns.map(({ x, y }) => parent.add(new Sprite2D({ texture, x, y })))
      survivors = sprites.filter((_, index) => survives(index))
      doomed = sprites.filter((_, index) => !survives(index))
      if (order === 'reverse') doomed.reverse()
      if (order === 'shuffled') doomed = shuffle(doomed, seededRandom())
      step()
    },
    run() {
      let left = spawns.length
      for (const sprite of doomed) {
        sprite.free()
        if (counting && parent.children.length !== --left) throw new Error(`The child count is not ${left}.`)
      }
      step()
    },
    state() {
      const children = [...parent.children]
      if (children.length !== survivors.length || children.some((child, index) => child !== survivors[index])) {
        throw new Error('The children are not the survivors in their first order.')
      }
      return posesOf(survivors)
    },
  }
}
