import { AnimatedSprite, CanvasSource, Rectangle, Texture, type Ticker } from 'pixi.js'
import { pixiStage } from '../../stages/pixi.ts'
import { DT } from '../../stages/view.ts'
import type { Setting, Trial } from '../../workload.ts'
import { CELL, eachFrame, FPS, paintStrip, spawns } from './scene.ts'

/** The sprites are updated from a plain loop, which is cheaper than a ticker's list of listeners. */
export async function sprites(setting: Setting, count: number): Promise<Trial> {
  const { stage, render } = await pixiStage(setting)
  const source = new CanvasSource({ resource: paintStrip() })
  const textures = eachFrame((frame) => new Texture({ source, frame: new Rectangle(frame * CELL, 0, CELL, CELL) }))
  const all = spawns(count).map(({ x, y, frame, speed }) => {
    const sprite = new AnimatedSprite({ textures, x, y, anchor: 0.5, autoUpdate: false })
    sprite.animationSpeed = speed * FPS * DT
    sprite.gotoAndPlay(frame)
    return stage.addChild(sprite)
  })
  const oneFrame = { deltaTime: 1 } as Ticker
  return {
    run() {
      for (let i = 0; i < all.length; i++) all[i].update(oneFrame)
      render()
    },
    state: () => all.flatMap(({ x, y, currentFrame }) => [x, y, currentFrame * CELL]),
  }
}
