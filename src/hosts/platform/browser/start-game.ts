import { checkKeys } from '../../../core/checks.ts'
import { EngineError } from '../../../core/errors.ts'
import type { Scene } from '../../../core/scene/nodes/scene.ts'
import { assembleGame } from '../../game/assemble.ts'
import type { Game } from '../../game/game.ts'
import { GAME_OPTION_KEYS, type GameOptions } from '../../game/options.ts'
import { isCanvasClaimed } from '../../render/context-life.ts'
import { renderModule } from '../../render/module.ts'
import { browserAssets } from './assets.ts'
import { browserAudio } from './audio.ts'
import { runFrameLoop } from './frame-loop.ts'
import { browserInput } from './input.ts'
import { pageModule } from './page.ts'
import { hideStartError, showStartError } from './start-error.ts'
import { browserStorage } from './storage.ts'
import { browserText } from './text.ts'

/** What `startGame` takes. */
export interface BrowserGameOptions<Main extends Scene = Scene> extends GameOptions<Main> {
  /** Where to draw, sized by CSS. Default: a new canvas that fills the window, and is removed with the game. */
  canvas?: HTMLCanvasElement
  /** Whether the game advances by itself on each display frame. Default true. */
  autoRun?: boolean
  /** Whether a failed start says why, in the canvas's place. The promise rejects either way. Default true. */
  showStartError?: boolean
}

/** Starts a game in a page. It resolves once the first scene is ready. */
export async function startGame<Main extends Scene = Scene>(
  options: BrowserGameOptions<Main> = {},
): Promise<Game<Main>> {
  const canvas = options?.canvas instanceof HTMLElement ? options.canvas : null
  hideStartError(canvas)
  try {
    return await start(options)
  } catch (error) {
    const wasCalledOff = error instanceof EngineError && error.code === 'CANCELLED'
    const hasOtherGame = canvas !== null && isCanvasClaimed(canvas)
    if (options?.showStartError !== false && !wasCalledOff && !hasOtherGame) showStartError(error, canvas)
    throw error
  }
}

async function start<Main extends Scene>(options: BrowserGameOptions<Main>): Promise<Game<Main>> {
  checkKeys('startGame', options, [...GAME_OPTION_KEYS, 'canvas', 'autoRun', 'showStartError'])
  const { canvas = document.createElement('canvas'), autoRun = true } = options
  let stopLoop: (() => void) | undefined
  const game = await assembleGame(options, {
    name: 'browser',
    defaultSeed: crypto.getRandomValues(new Int32Array(1))[0],
    modules: [
      { name: 'frameLoop', stop: { core: () => stopLoop?.() } },
      pageModule(canvas, !options.canvas),
      renderModule(canvas),
      ...browserAssets(options),
      browserAudio(options),
      browserInput(options, canvas),
      browserStorage(options),
      browserText(),
    ],
  })
  if (autoRun && !game.isDestroyed) stopLoop = runFrameLoop(game)
  return game
}
