import { ColorRect, defineLayers, Label, Node2D, Sprite2D } from 'ironbark'
import { ironbarkStage } from '../../stages/ironbark.ts'
import { bouncing } from '../../stages/movers.ts'
import type { Setting, Trial } from '../../workload.ts'
import { BAR, Battle, FONT, NAME_Y, SHADOW } from './scene.ts'

const STYLE = { font: FONT.family, fontSize: FONT.size }
const TABLE = { behind: {}, shadows: {}, actors: { ySort: true }, inFront: {}, bars: {}, names: {}, damage: {} }

class DamageNumber extends Label {
  destroy(): void {
    this.free()
  }
}

class Skill extends Sprite2D {
  destroy(): void {
    this.free()
  }
}

export async function battle(setting: Setting): Promise<Trial> {
  const { game, texture, step } = await ironbarkStage(setting, { layers: defineLayers(TABLE) })
  const { layers } = game.tree
  const { color, frameColor, ...box } = BAR

  class Fighter extends bouncing(Node2D) {
    readonly shadow = this.add(new Sprite2D({ texture, ...SHADOW, modulate: 0, drawLayer: 'shadows' }))
    readonly figure = this.add(new Sprite2D({ texture }))
    readonly barFrame = this.add(new ColorRect({ ...box, color: frameColor, drawLayer: 'bars' }))
    readonly bar = this.add(new ColorRect({ ...box, color, drawLayer: 'bars' }))
  }

  const scene = new Battle({
    fighter(text) {
      const fighter = layers.get('actors').add(new Fighter())
      fighter.add(new Label({ ...STYLE, text, x: BAR.x, y: NAME_Y, drawLayer: 'names' }))
      return fighter
    },
    showHealth: ({ bar }, fraction) => (bar.width = BAR.width * fraction),
    damageNumber: (text) => layers.get('damage').add(new DamageNumber({ ...STYLE, text })),
    skill: (inFront) =>
      layers.get(inFront ? 'inFront' : 'behind').add(new Skill({ texture, blendMode: inFront ? 'add' : 'normal' })),
  })
  return {
    run() {
      scene.update()
      step()
    },
    state: () => scene.state(),
  }
}
