import { Sprite2D } from 'ironbark'
import { ironbarkStage } from '../../stages/ironbark.ts'
import { posesOf } from '../../stages/movers.ts'
import type { Setting, Trial } from '../../workload.ts'
import { populate } from '../crowd/scene.ts'
import { modeAt, type SecondMode } from './scene.ts'

export async function sprites(setting: Setting, second: SecondMode, count: number): Promise<Trial> {
  const { scene, texture, step } = await ironbarkStage(setting)
  const movers = populate({ count }, Sprite2D, { texture })
  for (const [index, mover] of movers.entries()) scene.add(mover).blendMode = modeAt(index, second)
  return { run: step, state: () => posesOf(movers) }
}
