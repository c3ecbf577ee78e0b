import { Sprite2D } from 'ironbark'
import { ironbarkStage } from '../../stages/ironbark.ts'
import type { Setting, Trial } from '../../workload.ts'
import { type Area, hitTests, poses } from './scene.ts'

export async function sprites(setting: Setting, area: Area): Promise<Trial> {
  const { game, scene, texture, step } = await ironbarkStage(setting)
  for (const pose of poses(area)) scene.add(new Sprite2D({ texture, ...pose })).clicked.connect(() => {})
  step()
  return hitTests((x, y) => game.tree.input.nodeAt({ x, y }) ?? undefined)
}
