import { checkKeys } from '../../../core/checks.ts'
import type { Scene } from '../../../core/scene/nodes/scene.ts'
import { assembleGame } from '../../game/assemble.ts'
import type { Game } from '../../game/game.ts'
import { GAME_OPTION_KEYS, type GameOptions } from '../../game/options.ts'
import { headlessAssets } from './assets.ts'
import { headlessAudio } from './audio.ts'
import { headlessInput } from './input.ts'
import { headlessStorage } from './storage.ts'
import { headlessText } from './text.ts'

/** Starts a game with no screen, for tests, servers and tools. Time passes only in `game.step()` and `game.advance()`. */
export async function createGame<Main extends Scene = Scene>(options: GameOptions<Main> = {}): Promise<Game<Main>> {
  checkKeys('createGame', options, GAME_OPTION_KEYS)
  return assembleGame(options, {
    name: 'headless',
    defaultSeed: 0,
    modules: [
      headlessAssets(options),
      headlessAudio(options),
      headlessInput(options),
      headlessStorage(options),
      headlessText(),
    ],
  })
}
