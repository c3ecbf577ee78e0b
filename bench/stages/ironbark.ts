import { createGame, type GameOptions, Scene, Texture } from 'ironbark'
import type { Setting } from '../workload.ts'
import { paintSprite, SPRITE_SIZE, VIEW } from './view.ts'

/** A game with default settings and an empty scene, stepped by hand. */
export async function ironbarkStage({ canvas, kernel }: Setting, options: Pick<GameOptions, 'layers'> = {}) {
  const shared = { ...options, main: Scene, kernel, viewport: VIEW }
  // PixiJS cannot be imported in Node.
  const game = canvas
    ? await (await import('ironbark/browser')).startGame({ ...shared, canvas, autoRun: false })
    : await createGame(shared)
  if (game.kernel !== kernel) throw new Error(`Asked for the ${kernel} kernel, but got ${game.kernel}.`)
  const texture = Texture.fromImage(canvas ? paintSprite() : SPRITE_SIZE)
  return { game, scene: game.scene, texture, step: () => game.step() }
}
