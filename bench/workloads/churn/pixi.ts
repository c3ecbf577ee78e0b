import { Particle, Sprite } from 'pixi.js'
import { bouncing, launched, processAll, type Spawn } from '../../stages/movers.ts'
import { particleStage } from '../../stages/pixi-particles.ts'
import { pixiStage } from '../../stages/pixi.ts'
import { DT } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { Population } from './scene.ts'

export async function sprites(setting: Setting, count: number, { pooled }: { pooled: boolean }): Promise<Trial> {
  const { stage, texture, render } = await pixiStage(setting)
  const Bouncer = bouncing(Sprite)
  const create = (spawn: Spawn) => stage.addChild(launched(new Bouncer(texture), spawn))
  const replace = (doomed: Sprite, spawn: Spawn) => {
    doomed.destroy()
    return create(spawn)
  }
  const population = new Population(count, create)
  return {
    prepare: population.prepare,
    run() {
      processAll(population.members, DT)
      population.turnOver(pooled ? launched : replace)
      render()
    },
    state: population.state,
  }
}

export async function particles(setting: Setting, count: number): Promise<Trial> {
  const { container, centred, render } = await particleStage(setting, {})
  const Bouncer = bouncing(Particle)
  const create = (spawn: Spawn) => {
    const particle = launched(new Bouncer(centred), spawn)
    container.addParticle(particle)
    return particle
  }
  const population = new Population(count, create)
  return {
    prepare: population.prepare,
    run() {
      processAll(population.members, DT)
      const removed: Particle[] = []
      population.turnOver((doomed, spawn) => {
        removed.push(doomed)
        return create(spawn)
      })
      // Given many at once, the container removes them in one pass.
      container.removeParticle(...removed)
      render()
    },
    state: population.state,
  }
}
