import Phaser from 'phaser'
import { type Body, bouncing, PlainBody, processAll } from '../../stages/movers.ts'
import { memberMover, phaserStage } from '../../stages/phaser.ts'
import { DT } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { type Cast, Pan, populate, stateOf, WORLD } from './scene.ts'

function panning(scene: Phaser.Scene, sprites: Body[], frame: () => void): Trial {
  const camera = scene.cameras.main
  const pan = new Pan()
  return {
    run() {
      pan.advance(DT)
      camera.centerOn(pan.x, pan.y)
      frame()
    },
    state: () => stateOf(camera.midPoint.x, camera.midPoint.y, sprites),
  }
}

export async function images(setting: Setting, cast: Cast): Promise<Trial> {
  const { scene, texture, step } = await phaserStage(setting)
  const Bouncer = bouncing(Phaser.GameObjects.Image, WORLD)
  const { all, movers } = populate(
    cast,
    (x, y) => scene.add.image(x, y, texture),
    () => scene.add.existing(new Bouncer(scene, 0, 0, texture)),
  )
  return panning(scene, all, () => {
    processAll(movers, DT)
    step()
  })
}

export async function gpuLayer(setting: Setting, cast: Cast): Promise<Trial> {
  const { scene, texture, step } = await phaserStage(setting)
  const Bouncer = bouncing(PlainBody, WORLD)
  const { all, movers } = populate(
    cast,
    (x, y) => ({ x, y, rotation: 0 }),
    () => new Bouncer(),
  )
  const layer = scene.add.spriteGPULayer(texture, all.length)
  for (const { x, y } of all) layer.addMember({ x, y })
  const moveMember = memberMover(layer)
  const members = movers.map((mover) => all.indexOf(mover))
  return panning(scene, all, () => {
    processAll(movers, DT)
    for (let i = 0; i < movers.length; i++) moveMember(members[i], movers[i])
    step()
  })
}
