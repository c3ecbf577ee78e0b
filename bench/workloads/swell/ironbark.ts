import { Sprite2D } from 'ironbark'
import { ironbarkStage } from '../../stages/ironbark.ts'
import { bouncing, launched } from '../../stages/movers.ts'
import type { Setting, Trial } from '../../workload.ts'
import { swelling } from './scene.ts'

const Bouncer = bouncing(Sprite2D)

export async function sprites(setting: Setting, count: number): Promise<Trial> {
  const { scene, texture, step } = await ironbarkStage(setting)
  const { grow, state } = swelling(count, (spawn) => scene.add(launched(new Bouncer({ texture }), spawn)))
  return {
    run() {
      grow()
      step()
    },
    state,
  }
}
