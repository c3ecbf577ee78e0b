import { checkKeys } from '../../checks.ts'
import { assembleGame } from '../../game/assemble.ts'
import type { Game } from '../../game/game.ts'
import { GAME_OPTION_KEYS, type GameOptions } from '../../game/options.ts'
import type { Module } from '../../modules/module.ts'
import { FRAME_LOOP } from '../../portal/frame-loop.ts'
import { renderModule } from '../../render/module.ts'
import type { Scene } from '../../scene/scene.ts'
import { browserAssets } from './assets.ts'
import { browserAudio } from './audio.ts'
import { browserInput } from './input.ts'
import { browserStorage } from './storage.ts'
import { browserText } from './text.ts'
import { pageModule } from './page.ts'
import { PausableLoop } from './pausable-loop.ts'

/** What `startGame` takes. */
export interface BrowserGameOptions<Main extends Scene = Scene> extends GameOptions<Main> {
  /** Where to draw, sized by CSS. Default: a new canvas that fills the window, and is removed with the game. */
  canvas?: HTMLCanvasElement
  /** Whether the game advances by itself on each display frame. Default true. */
  autoRun?: boolean
}

/** Starts a game in a page. It resolves once the first scene is ready. */
export async function startGame<Main extends Scene = Scene>(
  options: BrowserGameOptions<Main> = {},
): Promise<Game<Main>> {
  checkKeys('startGame', options, [...GAME_OPTION_KEYS, 'canvas', 'autoRun'])
  const { canvas = document.createElement('canvas'), autoRun = true } = options
  const loop = new PausableLoop()
  const frames: Module = {
    name: 'frames',
    start: {
      core(context) {
        context.provide(FRAME_LOOP, loop)
        context.onStop(() => loop.run(null))
      },
    },
  }
  const game = await assembleGame(options, {
    name: 'browser',
    defaultSeed: crypto.getRandomValues(new Int32Array(1))[0],
    modules: [
      frames,
      pageModule(canvas, !options.canvas),
      renderModule(canvas),
      ...browserAssets(options),
      browserAudio(options),
      browserInput(options, canvas),
      browserStorage(options),
      browserText(),
    ],
  })
  if (autoRun && !game.isDestroyed) loop.run(game)
  return game
}
