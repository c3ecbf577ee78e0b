import { createGame, type GameOptions, type Options, Sprite2D, Texture } from 'ironbark'
import { onTestFinished } from 'vitest'
import { Screen } from '../draw-lists/screen.ts'

/** A sprite that `drawn` reports by this number, which is its texture's width. */
export const mark = (id: number, options: Options<Sprite2D> = {}) =>
  new Sprite2D({ texture: Texture.fromImage({ width: id, height: 8 }), ...options })

export async function stage(options: GameOptions = {}) {
  const game = await createGame(options)
  onTestFinished(() => game.destroy())
  const screen = new Screen(game.tree)
  function quads() {
    game.step()
    return screen.draw()
  }
  return {
    game,
    tree: game.tree,
    screen,
    /** Runs a frame, and returns the marks that it draws, back to front. */
    drawn: () => quads().map(({ textureWidth }) => textureWidth),
    /** Runs a frame, and returns each quad as x, y, width and height on the screen. */
    boxes: () =>
      quads().map(({ corners: [first, , , last] }) => [first.x, first.y, last.x - first.x, last.y - first.y]),
  }
}
