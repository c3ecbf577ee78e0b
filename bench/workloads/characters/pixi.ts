import { Sprite } from 'pixi.js'
import { launched, processAll, scatter } from '../../stages/movers.ts'
import { pixiStage } from '../../stages/pixi.ts'
import { DT } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { HEAD, LIMB_JOINT, LIMB_PIVOT, LIMB_ROOTS, tipOf, walking } from './scene.ts'

const Walker = walking(Sprite)

/** Sprites hold their own children. PixiJS deprecates that, but it spares each character five containers. */
export async function sprites(setting: Setting, count: number): Promise<Trial> {
  const { stage, texture, render } = await pixiStage(setting)
  const ends: Sprite[] = []
  const walkers = scatter(count).map((spawn) => {
    const walker = launched(new Walker(texture), spawn)
    ends.push(walker.addChild(new Sprite({ texture, ...HEAD })))
    for (const root of LIMB_ROOTS) {
      const upper = walker.addChild(new Sprite({ texture, anchor: LIMB_PIVOT, ...root }))
      const lower = upper.addChild(new Sprite({ texture, anchor: LIMB_PIVOT, ...LIMB_JOINT }))
      walker.limbs.push({ upper, lower })
      ends.push(lower)
    }
    return stage.addChild(walker)
  })
  return {
    run() {
      processAll(walkers, DT)
      render()
    },
    state: () => ends.flatMap((part) => tipOf(part.groupTransform)),
  }
}
