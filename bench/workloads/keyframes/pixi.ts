import { Container, Sprite } from 'pixi.js'
import { pixiStage } from '../../stages/pixi.ts'
import { DT } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { bones, KEY_COUNT, LENGTH, spawns } from './scene.ts'

/** PixiJS has no keyframes. This sampler knows that the keys are evenly spaced, and so never searches for one. */
export async function figures(setting: Setting): Promise<Trial> {
  const { stage, texture, render } = await pixiStage(setting)
  const all = spawns.map(({ x, y, speed }) => {
    const figure = stage.addChild(new Container({ x, y }))
    const parts: Container[] = []
    for (const { parent } of bones) parts.push((parts[parent] ?? figure).addChild(new Sprite(texture)))
    return { parts, speed, time: 0 }
  })
  return {
    run() {
      for (const figure of all) {
        figure.time = (figure.time + figure.speed * DT) % LENGTH
        const place = (figure.time / LENGTH) * KEY_COUNT
        const key = Math.floor(place)
        const t = place - key
        for (let i = 0; i < bones.length; i++) {
          const from = bones[i].keys[key]
          const to = bones[i].keys[(key + 1) % KEY_COUNT]
          figure.parts[i].rotation = from.rotation + (to.rotation - from.rotation) * t
          figure.parts[i].position.set(from.x + (to.x - from.x) * t, from.y + (to.y - from.y) * t)
        }
      }
      render()
    },
    state: () =>
      all.flatMap(({ parts }) => parts.map((part) => part.getGlobalPosition()).flatMap(({ x, y }) => [x, y])),
  }
}
