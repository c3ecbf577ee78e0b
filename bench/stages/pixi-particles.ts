import 'pixi.js/particle-container'
import { ParticleContainer, type ParticleProperties } from 'pixi.js'
import type { Setting } from '../workload.ts'
import { pixiStage } from './pixi.ts'

/** A PixiJS stage with one particle container. `centred` is the options of a particle that looks like a sprite. */
export async function particleStage(setting: Setting, dynamicProperties: ParticleProperties & Record<string, boolean>) {
  const { stage, texture, render } = await pixiStage(setting)
  const container = stage.addChild(new ParticleContainer({ texture, dynamicProperties }))
  return { container, centred: { texture, anchorX: 0.5, anchorY: 0.5 }, render }
}
