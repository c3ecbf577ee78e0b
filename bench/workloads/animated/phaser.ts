import { phaserStage } from '../../stages/phaser.ts'
import type { Setting, Trial } from '../../workload.ts'
import { CELL, eachFrame, FPS, paintStrip, spawns } from './scene.ts'

export async function sprites(setting: Setting, count: number): Promise<Trial> {
  const { scene, step } = await phaserStage(setting)
  const strip = scene.textures.addCanvas('strip', paintStrip())!
  const frames = eachFrame((frame) => ({ key: 'strip', frame: strip.add(frame, 0, frame * CELL, 0, CELL, CELL)!.name }))
  scene.anims.create({ key: 'turn', frames, frameRate: FPS, repeat: -1 })
  const all = spawns(count).map(({ x, y, frame, speed }) =>
    scene.add.sprite(x, y, 'strip').play({ key: 'turn', startFrame: frame, timeScale: speed }),
  )
  return { run: step, state: () => all.flatMap(({ x, y, frame }) => [x, y, frame.cutX]) }
}
