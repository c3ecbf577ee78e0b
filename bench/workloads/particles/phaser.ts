import { phaserStage } from '../../stages/phaser.ts'
import { DT } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { BIRTHS_A_FRAME, census, GRAVITY, LAST_SCALE, LIFETIME, SOURCE, SPEED, SPREAD } from './scene.ts'

export async function fountain(setting: Setting): Promise<Trial> {
  const { scene, step } = await phaserStage(setting)
  const spread = (SPREAD * 180) / Math.PI
  const emitter = scene.add.particles(SOURCE.x, SOURCE.y, 'sprite', {
    quantity: BIRTHS_A_FRAME,
    lifespan: LIFETIME * 1000,
    angle: { min: -90 - spread, max: -90 + spread },
    speed: { min: SPEED[0], max: SPEED[1] },
    gravityY: GRAVITY,
    scale: { start: 1, end: LAST_SCALE },
    alpha: { start: 1, end: 0 },
  })
  emitter.fastForward(LIFETIME * 1000, DT * 1000)
  return { run: step, state: () => census(emitter.getAliveParticleCount()) }
}
