import Phaser from 'phaser'
import { bouncing, launched, processAll, type Spawn } from '../../stages/movers.ts'
import { phaserStage } from '../../stages/phaser.ts'
import { DT } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { swelling } from './scene.ts'

const Bouncer = bouncing(Phaser.GameObjects.Image)

export async function images(setting: Setting, count: number): Promise<Trial> {
  const { scene, texture, step } = await phaserStage(setting)
  const create = (spawn: Spawn) => scene.add.existing(launched(new Bouncer(scene, 0, 0, texture), spawn))
  const { members, grow, state } = swelling(count, create)
  return {
    run() {
      grow()
      processAll(members, DT)
      step()
    },
    state,
  }
}
