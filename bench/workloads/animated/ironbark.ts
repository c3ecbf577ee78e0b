import { AnimatedSprite2D, Rect2, SpriteFrames, Texture } from 'ironbark'
import { ironbarkStage } from '../../stages/ironbark.ts'
import type { Setting, Trial } from '../../workload.ts'
import { CELL, eachFrame, FPS, paintStrip, STRIP_SIZE, spawns } from './scene.ts'

export async function sprites(setting: Setting, count: number): Promise<Trial> {
  const { scene, step } = await ironbarkStage(setting)
  const strip = Texture.fromImage(setting.canvas ? paintStrip() : STRIP_SIZE)
  const frames = eachFrame((frame) => strip.region(new Rect2(frame * CELL, 0, CELL, CELL)))
  const spriteFrames = new SpriteFrames({ turn: { frames, fps: FPS } })
  const all = spawns(count).map(({ x, y, frame, speed }) =>
    scene.add(new AnimatedSprite2D({ spriteFrames, autoplay: 'turn', x, y, frame, speedScale: speed })),
  )
  return { run: step, state: () => all.flatMap(({ x, y, frame }) => [x, y, frame * CELL]) }
}
