import { type GameOptions, Scene, Texture } from 'ironbark'
import { startGame } from 'ironbark/browser'
import type { Setting } from '../workload.ts'
import { paintSprite, VIEW } from './view.ts'

/** A game with default settings and an empty scene, stepped by hand. */
export async function ironbarkStage({ canvas, kernel }: Setting, options: Pick<GameOptions, 'layers'> = {}) {
  const game = await startGame({ ...options, main: Scene, canvas, kernel, viewport: VIEW, autoRun: false })
  if (game.kernel !== kernel) throw new Error(`Asked for the ${kernel} kernel, but got ${game.kernel}.`)
  return { game, scene: game.scene, texture: Texture.fromImage(paintSprite()), step: () => game.step() }
}
