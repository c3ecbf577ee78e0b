import { Particle, Sprite } from 'pixi.js'
import { seededRandom } from '../../stages/movers.ts'
import { particleStage } from '../../stages/pixi-particles.ts'
import { pixiStage } from '../../stages/pixi.ts'
import { DT } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { AMOUNT, BIRTHS_A_FRAME, census, GRAVITY, LAST_SCALE, LIFE_FRAMES, SOURCE, SPEED, SPREAD } from './scene.ts'

type Show = (index: number, x: number, y: number, scale: number, alpha: number) => void

/** PixiJS has no emitter. This one keeps typed arrays, and reuses each dead particle's display object in place. */
function fountain(show: Show, render: () => void): Trial {
  const random = seededRandom()
  const rows = new Float64Array(AMOUNT * 4)
  const ages = Int32Array.from({ length: AMOUNT }, (_, i) => Math.floor(i / BIRTHS_A_FRAME))
  const launch = (at: number, seconds: number): void => {
    const heading = (random() * 2 - 1) * SPREAD
    const speed = SPEED[0] + random() * (SPEED[1] - SPEED[0])
    rows[at + 2] = Math.sin(heading) * speed
    rows[at + 3] = GRAVITY * seconds - Math.cos(heading) * speed
    rows[at] = SOURCE.x + rows[at + 2] * seconds
    rows[at + 1] = SOURCE.y + (rows[at + 3] - (GRAVITY * seconds) / 2) * seconds
  }
  ages.forEach((age, i) => launch(i * 4, age * DT))
  return {
    run() {
      for (let i = 0, at = 0; i < AMOUNT; i++, at += 4) {
        if (++ages[i] === LIFE_FRAMES) launch(at, (ages[i] = 0))
        const phase = ages[i] / LIFE_FRAMES
        rows[at + 3] += GRAVITY * DT
        rows[at] += rows[at + 2] * DT
        rows[at + 1] += rows[at + 3] * DT
        show(i, rows[at], rows[at + 1], 1 + (LAST_SCALE - 1) * phase, 1 - phase)
      }
      render()
    },
    state: () => census(ages.filter((age) => age < LIFE_FRAMES).length),
  }
}

export async function sprites(setting: Setting): Promise<Trial> {
  const { stage, texture, render } = await pixiStage(setting)
  const all = Array.from({ length: AMOUNT }, () => stage.addChild(new Sprite(texture)))
  return fountain((index, x, y, scale, alpha) => {
    const sprite = all[index]
    sprite.position.set(x, y)
    sprite.scale.set(scale)
    sprite.alpha = alpha
  }, render)
}

export async function particles(setting: Setting): Promise<Trial> {
  const { container, centred, render } = await particleStage(setting, { vertex: true, color: true })
  const all = Array.from({ length: AMOUNT }, () => new Particle(centred))
  for (const particle of all) container.addParticle(particle)
  return fountain((index, x, y, scale, alpha) => {
    const particle = all[index]
    particle.x = x
    particle.y = y
    particle.scaleX = particle.scaleY = scale
    particle.alpha = alpha
  }, render)
}
