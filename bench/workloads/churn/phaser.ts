import Phaser from 'phaser'
import { bouncing, launched, processAll, type Spawn } from '../../stages/movers.ts'
import { phaserStage } from '../../stages/phaser.ts'
import { DT } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { Population } from './scene.ts'

const Bouncer = bouncing(Phaser.GameObjects.Image)

export async function images(setting: Setting, count: number, { pooled }: { pooled: boolean }): Promise<Trial> {
  const { scene, texture, step } = await phaserStage(setting)
  const create = (spawn: Spawn) => scene.add.existing(launched(new Bouncer(scene, 0, 0, texture), spawn))
  const replace = (doomed: Phaser.GameObjects.Image, spawn: Spawn) => {
    doomed.destroy()
    return create(spawn)
  }
  const population = new Population(count, create)
  return {
    prepare: population.prepare,
    run() {
      processAll(population.members, DT)
      population.turnOver(pooled ? launched : replace)
      step()
    },
    state: population.state,
  }
}
