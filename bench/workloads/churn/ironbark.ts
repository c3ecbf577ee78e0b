import { Node, Sprite2D } from 'ironbark'
import { ironbarkStage } from '../../stages/ironbark.ts'
import { bouncing, launched, type Spawn } from '../../stages/movers.ts'
import type { Setting, Trial } from '../../workload.ts'
import { Population } from './scene.ts'

const Bouncer = bouncing(Sprite2D)

export async function sprites(setting: Setting, count: number): Promise<Trial> {
  const { scene, texture, step } = await ironbarkStage(setting)
  const create = (spawn: Spawn) => scene.add(launched(new Bouncer({ texture }), spawn))
  const replace = (doomed: Sprite2D, spawn: Spawn) => {
    doomed.queueFree()
    return create(spawn)
  }
  const population = new Population(count, create)

  class Spawner extends Node {
    override process(): void {
      population.turnOver(replace)
    }
  }
  scene.add(new Spawner())

  return { prepare: population.prepare, run: step, state: population.state }
}
