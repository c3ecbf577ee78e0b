import { Sprite2D } from 'ironbark'
import { ironbarkStage } from '../../stages/ironbark.ts'
import { posesOf } from '../../stages/movers.ts'
import type { Setting, Trial } from '../../workload.ts'
import { trips } from './scene.ts'

export async function tweens(setting: Setting, { count, drawn }: { count: number; drawn: boolean }): Promise<Trial> {
  const { scene, texture, step } = await ironbarkStage(setting)
  const sprites = trips(count).map(({ from, to, seconds }) => {
    const sprite = new Sprite2D({ texture, ...from })
    const owner = drawn ? scene.add(sprite) : scene
    owner.createTween().to(sprite, to, seconds, { from, ease: 'quadInOut' }).loop()
    return sprite
  })
  return { run: step, state: () => posesOf(sprites) }
}
