import 'pixi.js/events'
import { EventBoundary, Sprite } from 'pixi.js'
import { pixiStage } from '../../stages/pixi.ts'
import type { Setting, Trial } from '../../workload.ts'
import { type Area, hitTests, poses } from './scene.ts'

export async function sprites(setting: Setting, area: Area): Promise<Trial> {
  const { stage, texture, render } = await pixiStage(setting)
  for (const pose of poses(area))
    stage.addChild(new Sprite({ texture, ...pose, eventMode: 'static' })).on('click', () => {})
  render()
  const boundary = new EventBoundary(stage)
  return hitTests((x, y) => boundary.hitTest(x, y))
}
