import { posesOf } from '../../stages/movers.ts'
import { phaserStage } from '../../stages/phaser.ts'
import { DT } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { trips } from './scene.ts'

export async function tweens(setting: Setting, { count, drawn }: { count: number; drawn: boolean }): Promise<Trial> {
  const { scene, texture, step } = await phaserStage(setting)
  // Phaser's tweens read the wall clock, and ignore the length of a step.
  scene.tweens.getDelta = () => DT * 1000
  const images = trips(count).map(({ from, to, seconds }) => {
    const image = scene.make.image({ key: texture.key, ...from }, drawn)
    scene.tweens.add({ targets: image, ...to, duration: seconds * 1000, ease: 'Quad.easeInOut', repeat: -1 })
    return image
  })
  // They spend their first frame on reading the start values.
  step()
  return { run: step, state: () => posesOf(images) }
}
