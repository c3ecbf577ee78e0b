import Phaser from 'phaser'
import { PlainBody, posesOf, processAll } from '../../stages/movers.ts'
import { memberMover, phaserStage } from '../../stages/phaser.ts'
import { DT } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { type Crowd, populate } from './scene.ts'

export async function images(setting: Setting, crowd: Crowd): Promise<Trial> {
  const { scene, texture, step } = await phaserStage(setting)
  const movers = populate(crowd, Phaser.GameObjects.Image, scene, 0, 0, texture)
  for (const mover of movers) scene.add.existing(mover)

  function processAndSort(): void {
    for (let i = 0; i < movers.length; i++) {
      const mover = movers[i]
      mover.process(DT)
      mover.depth = mover.y
    }
  }

  return {
    run() {
      if (crowd.ySort) processAndSort()
      else processAll(movers, DT)
      step()
    },
    state: () => posesOf(movers),
  }
}

export async function gpuLayer(setting: Setting, crowd: Crowd): Promise<Trial> {
  const { scene, texture, step } = await phaserStage(setting)
  const layer = scene.add.spriteGPULayer(texture, crowd.count)
  const moveMember = memberMover(layer)
  const movers = populate(crowd, PlainBody)
  for (const { x, y } of movers) layer.addMember({ x, y })
  return {
    run() {
      processAll(movers, DT)
      for (let i = 0; i < movers.length; i++) moveMember(i, movers[i])
      step()
    },
    state: () => posesOf(movers),
  }
}
