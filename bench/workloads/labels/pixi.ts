import { BitmapFont, BitmapText, Sprite, Text, TextStyle } from 'pixi.js'
import { bouncing, posesOf, processAll } from '../../stages/movers.ts'
import { pixiStage } from '../../stages/pixi.ts'
import { DT } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { countAll, counting, FONT, placeCounters, placePairs, shownBy } from './scene.ts'

const canvasStyle = () => new TextStyle({ fontFamily: FONT.family, fontSize: FONT.size, fill: 0xffffff })

/** A style that all labels share, in a font that is drawn once, before the race. */
export function bitmapStyle(): TextStyle {
  BitmapFont.install({ name: 'race', style: canvasStyle(), chars: [[' ', '~']] })
  return new TextStyle({ fontFamily: 'race', fontSize: FONT.size, fill: 0xffffff })
}

export async function counters(setting: Setting): Promise<Trial> {
  const { stage, render } = await pixiStage(setting)
  const Counter = counting(BitmapText)
  const style = bitmapStyle()
  const labels = placeCounters(() => stage.addChild(new Counter({ style })))
  return {
    run() {
      countAll(labels)
      render()
    },
    state: () => shownBy(labels),
  }
}

export async function interleaved(setting: Setting, { bitmap }: { bitmap: boolean }): Promise<Trial> {
  const { stage, texture, render } = await pixiStage(setting)
  const Figure = bouncing(Sprite)
  const Name = bitmap ? bouncing(BitmapText) : bouncing(Text)
  const style = bitmap ? bitmapStyle() : canvasStyle()
  const movers = placePairs(
    () => stage.addChild(new Figure(texture)),
    (text) => stage.addChild(new Name({ text, style })),
  )
  return {
    run() {
      processAll(movers, DT)
      render()
    },
    state: () => posesOf(movers),
  }
}
