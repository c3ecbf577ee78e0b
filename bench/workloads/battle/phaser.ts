import Phaser from 'phaser'
import { processAll } from '../../stages/movers.ts'
import { phaserStage } from '../../stages/phaser.ts'
import { DT } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { installFont } from '../labels/phaser.ts'
import { Fighter } from './parts.ts'
import { BAR, Battle, FONT, SHADOW } from './scene.ts'

const { BitmapText, Image } = Phaser.GameObjects

export async function battle(setting: Setting): Promise<Trial> {
  const { scene: stage, texture, step } = await phaserStage(setting)
  const [behind, shadows, actors, inFront, bars, names, damage] = Array.from({ length: 7 }, () => stage.add.layer())
  installFont(stage, 'race', FONT.characters)
  const into = <Item extends Phaser.GameObjects.GameObject>(layer: Phaser.GameObjects.Layer, item: Item) => (
    layer.add(item),
    item
  )
  const image = () => new Image(stage, 0, 0, texture)
  const words = (text: string) => new BitmapText(stage, 0, 0, 'race', text)
  const strip = (tint: number) =>
    new Image(stage, 0, 0, '__WHITE').setOrigin(0).setDisplaySize(BAR.width, BAR.height).setTint(tint)

  const scene = new Battle({
    fighter: (text) =>
      new Fighter({
        shadow: into(shadows, image().setTint(0).setAlpha(SHADOW.alpha)),
        figure: into(actors, image()),
        barFrame: into(bars, strip(BAR.frameColor)),
        bar: into(bars, strip(BAR.color)),
        name: into(names, words(text)),
      }),
    showHealth: ({ parts }, fraction) => (parts.bar.displayWidth = BAR.width * fraction),
    damageNumber: (text) => into(damage, words(text)),
    skill: (isInFront) =>
      isInFront ? into(inFront, image().setBlendMode(Phaser.BlendModes.ADD)) : into(behind, image()),
  })
  return {
    run() {
      scene.update()
      processAll(scene.fighters, DT)
      for (const { parts, y } of scene.fighters) parts.figure.depth = y
      step()
    },
    state: () => scene.state(),
  }
}
