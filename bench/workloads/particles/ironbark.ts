import { Color, Curve, Gradient, Particles2D, v } from 'ironbark'
import { ironbarkStage } from '../../stages/ironbark.ts'
import type { Setting, Trial } from '../../workload.ts'
import { AMOUNT, census, GRAVITY, LAST_SCALE, LIFETIME, SOURCE, SPEED, SPREAD } from './scene.ts'

export async function fountain(setting: Setting): Promise<Trial> {
  const { scene, texture, step } = await ironbarkStage(setting)
  const particles = scene.add(
    new Particles2D({
      texture,
      position: SOURCE,
      amount: AMOUNT,
      lifetime: LIFETIME,
      preprocess: LIFETIME,
      direction: v(0, -1),
      spread: SPREAD,
      initialVelocity: SPEED,
      gravity: v(0, GRAVITY),
      lifetimeCurves: { scaleAmount: new Curve([1, LAST_SCALE]) },
      colorRamp: new Gradient([Color.WHITE, Color.TRANSPARENT]),
    }),
  )
  return { run: step, state: () => census(particles.particleCount) }
}
