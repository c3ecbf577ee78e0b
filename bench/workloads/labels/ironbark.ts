import { Label, Sprite2D } from 'ironbark'
import { ironbarkStage } from '../../stages/ironbark.ts'
import { bouncing, posesOf } from '../../stages/movers.ts'
import type { Setting, Trial } from '../../workload.ts'
import { counting, FONT, placeCounters, placePairs, shownBy } from './scene.ts'

const STYLE = { font: FONT.family, fontSize: FONT.size }

export async function counters(setting: Setting): Promise<Trial> {
  const { scene, step } = await ironbarkStage(setting)
  const Counter = counting(Label)
  const labels = placeCounters(() => scene.add(new Counter(STYLE)))
  return { run: step, state: () => shownBy(labels) }
}

export async function interleaved(setting: Setting): Promise<Trial> {
  const { scene, texture, step } = await ironbarkStage(setting)
  const [Figure, Name] = [bouncing(Sprite2D), bouncing(Label)]
  const movers = placePairs(
    () => scene.add(new Figure({ texture })),
    (text) => scene.add(new Name({ ...STYLE, text })),
  )
  return { run: step, state: () => posesOf(movers) }
}
