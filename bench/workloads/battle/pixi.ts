import { BitmapText, Container, Sprite, Texture } from 'pixi.js'
import { processAll } from '../../stages/movers.ts'
import { pixiStage } from '../../stages/pixi.ts'
import { DT } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { bitmapStyle } from '../labels/pixi.ts'
import { Fighter } from './parts.ts'
import { BAR, Battle, SHADOW } from './scene.ts'

export async function battle(setting: Setting): Promise<Trial> {
  const { stage, texture, render } = await pixiStage(setting)
  // As render groups, the layers that are not sorted or added to keep their instructions from frame to frame.
  const [behind, shadows, actors, inFront, bars, names, damage] = Array.from({ length: 7 }, () =>
    stage.addChild(new Container({ isRenderGroup: true })),
  )
  const style = bitmapStyle()
  const strip = (tint: number) =>
    bars.addChild(new Sprite({ texture: Texture.WHITE, width: BAR.width, height: BAR.height, tint }))

  const scene = new Battle({
    fighter: (text) =>
      new Fighter({
        shadow: shadows.addChild(new Sprite({ texture, tint: 0, alpha: SHADOW.alpha })),
        figure: actors.addChild(new Sprite(texture)),
        barFrame: strip(BAR.frameColor),
        bar: strip(BAR.color),
        name: names.addChild(new BitmapText({ text, style })),
      }),
    showHealth: ({ parts }, fraction) => (parts.bar.width = BAR.width * fraction),
    damageNumber: (text) => damage.addChild(new BitmapText({ text, style })),
    skill: (isInFront) =>
      (isInFront ? inFront : behind).addChild(new Sprite({ texture, blendMode: isInFront ? 'add' : 'normal' })),
  })
  return {
    run() {
      scene.update()
      processAll(scene.fighters, DT)
      for (const { parts, y } of scene.fighters) parts.figure.zIndex = y
      render()
    },
    state: () => scene.state(),
  }
}
