import { type IParticle, Particle, Sprite } from 'pixi.js'
import { posesOf, processAll } from '../../stages/movers.ts'
import { particleStage } from '../../stages/pixi-particles.ts'
import { pixiStage } from '../../stages/pixi.ts'
import { DT } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { type Crowd, populate } from './scene.ts'

export async function sprites(setting: Setting, crowd: Crowd): Promise<Trial> {
  const { stage, texture, render } = await pixiStage(setting)
  const movers = populate(crowd, Sprite, texture)
  for (const mover of movers) stage.addChild(mover)
  stage.sortableChildren = crowd.ySort ?? false

  function processAndSort(): void {
    for (let i = 0; i < movers.length; i++) {
      const mover = movers[i]
      mover.process(DT)
      mover.zIndex = mover.y
    }
  }

  return {
    run() {
      if (crowd.ySort) processAndSort()
      else processAll(movers, DT)
      render()
    },
    state: () => posesOf(movers),
  }
}

const byY = (a: IParticle, b: IParticle): number => a.y - b.y

export async function particles(setting: Setting, crowd: Crowd): Promise<Trial> {
  const { container, centred, render } = await particleStage(setting, { rotation: crowd.varied ?? false })
  const movers = populate(crowd, Particle, centred)
  for (const mover of movers) container.addParticle(mover)
  return {
    run() {
      processAll(movers, DT)
      // The particles look alike, so their static data needs no upload after a sort.
      if (crowd.ySort) container.particleChildren.sort(byY)
      render()
    },
    state: () => posesOf(movers),
  }
}
