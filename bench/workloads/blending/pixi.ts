import { Sprite } from 'pixi.js'
import { posesOf, processAll } from '../../stages/movers.ts'
import { pixiStage } from '../../stages/pixi.ts'
import { DT } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { populate } from '../crowd/scene.ts'
import { modeAt, type SecondMode } from './scene.ts'

export async function sprites(setting: Setting, second: SecondMode, count: number): Promise<Trial> {
  const { stage, texture, render } = await pixiStage(setting)
  const movers = populate({ count }, Sprite, texture)
  for (const [index, mover] of movers.entries()) stage.addChild(mover).blendMode = modeAt(index, second)
  return {
    run() {
      processAll(movers, DT)
      render()
    },
    state: () => posesOf(movers),
  }
}
