import { Node2D, Sprite2D } from 'ironbark'
import { ironbarkStage } from '../../stages/ironbark.ts'
import { posesOf } from '../../stages/movers.ts'
import type { Setting, Trial } from '../../workload.ts'
import { type Crowd, populate } from './scene.ts'

export async function sprites(setting: Setting, crowd: Crowd): Promise<Trial> {
  const { scene, texture, step } = await ironbarkStage(setting)
  const parent = scene.add(new Node2D({ ySort: crowd.ySort ?? false }))
  const movers = populate(crowd, Sprite2D, { texture })
  for (const mover of movers) parent.add(mover)
  return { run: step, state: () => posesOf(movers) }
}
