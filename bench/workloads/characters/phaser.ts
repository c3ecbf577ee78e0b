import Phaser from 'phaser'
import { launched, processAll, scatter } from '../../stages/movers.ts'
import { phaserStage } from '../../stages/phaser.ts'
import { DT } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { HEAD, LIMB_JOINT, LIMB_PIVOT, LIMB_ROOTS, tipOf, walking } from './scene.ts'

const { Container, Image } = Phaser.GameObjects
const Walker = walking(Container)

/** An image cannot have children, so the torso and each limb are containers. */
export async function containers(setting: Setting, count: number): Promise<Trial> {
  const { scene, texture, step } = await phaserStage(setting)
  const image = ({ x, y } = { x: 0, y: 0 }) => new Image(scene, x, y, texture)
  const ends: Phaser.GameObjects.Image[] = []
  const walkers = scatter(count).map((spawn) => {
    const head = image(HEAD)
    const walker = launched(new Walker(scene, 0, 0, [image(), head]), spawn)
    ends.push(head)
    for (const root of LIMB_ROOTS) {
      const lower = image(LIMB_JOINT).setOrigin(LIMB_PIVOT.x, LIMB_PIVOT.y)
      const upper = new Container(scene, root.x, root.y, [image().setOrigin(LIMB_PIVOT.x, LIMB_PIVOT.y), lower])
      walker.add(upper).limbs.push({ upper, lower })
      ends.push(lower)
    }
    return scene.add.existing(walker)
  })
  return {
    run() {
      processAll(walkers, DT)
      step()
    },
    state: () => ends.flatMap((part) => tipOf(part.getWorldTransformMatrix())),
  }
}
