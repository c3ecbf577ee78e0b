import { Sprite } from 'pixi.js'
import { bouncing, launched, processAll } from '../../stages/movers.ts'
import { pixiStage } from '../../stages/pixi.ts'
import { DT } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { swelling } from './scene.ts'

const Bouncer = bouncing(Sprite)

export async function sprites(setting: Setting, count: number): Promise<Trial> {
  const { stage, texture, render } = await pixiStage(setting)
  const { members, grow, state } = swelling(count, (spawn) => stage.addChild(launched(new Bouncer(texture), spawn)))
  return {
    run() {
      grow()
      processAll(members, DT)
      render()
    },
    state,
  }
}
