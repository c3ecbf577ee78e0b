import Phaser from 'phaser'
import { phaserStage } from '../../stages/phaser.ts'
import type { Setting, Trial } from '../../workload.ts'
import { countAll, counting, FONT, placeCounters, shownBy } from './scene.ts'

const CELL = { width: 10, height: 20 }

/** Phaser cannot make a bitmap font, so this draws one in equal cells. It has no kerning, which spares Phaser work. */
export function installFont(scene: Phaser.Scene, key: string, chars: string): void {
  const texture = scene.textures.createCanvas(key, chars.length * CELL.width, CELL.height)!
  Object.assign(texture.context, { font: `${FONT.size}px ${FONT.family}`, fillStyle: '#fff' })
  for (let i = 0; i < chars.length; i++) texture.context.fillText(chars[i], i * CELL.width, FONT.size, CELL.width)
  texture.refresh()
  const spacing = { 'offset.x': 0, 'offset.y': 0, 'spacing.x': 0, 'spacing.y': 0, lineSpacing: 0 }
  const config = { image: key, ...CELL, chars, charsPerRow: chars.length, ...spacing }
  scene.cache.bitmapFont.add(key, Phaser.GameObjects.RetroFont.Parse(scene, config))
}

export async function counters(setting: Setting): Promise<Trial> {
  const { scene, step } = await phaserStage(setting)
  installFont(scene, 'race', FONT.characters)
  const Counter = counting(Phaser.GameObjects.BitmapText)
  const labels = placeCounters(() => scene.add.existing(new Counter(scene, 0, 0, 'race')))
  return {
    run() {
      countAll(labels)
      step()
    },
    state: () => shownBy(labels),
  }
}
