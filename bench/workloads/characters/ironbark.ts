import { Sprite2D, v } from 'ironbark'
import { ironbarkStage } from '../../stages/ironbark.ts'
import { launched, scatter } from '../../stages/movers.ts'
import type { Setting, Trial } from '../../workload.ts'
import { HEAD, LIMB_JOINT, LIMB_PIVOT, LIMB_ROOTS, tipOf, walking } from './scene.ts'

const Walker = walking(Sprite2D)

export async function sprites(setting: Setting, count: number): Promise<Trial> {
  const { scene, texture, step } = await ironbarkStage(setting)
  const pivot = v(LIMB_PIVOT.x, LIMB_PIVOT.y)
  const ends: Sprite2D[] = []
  for (const spawn of scatter(count)) {
    const walker = launched(new Walker({ texture }), spawn)
    ends.push(walker.add(new Sprite2D({ texture, ...HEAD })))
    for (const root of LIMB_ROOTS) {
      const upper = walker.add(new Sprite2D({ texture, pivot, ...root }))
      const lower = upper.add(new Sprite2D({ texture, pivot, ...LIMB_JOINT }))
      walker.limbs.push({ upper, lower })
      ends.push(lower)
    }
    scene.add(walker)
  }
  return { run: step, state: () => ends.flatMap((part) => tipOf(part.globalTransform)) }
}
