import { checkFunction, checkInteger, checkKeys } from '../../core/checks.ts'
import { EngineError } from '../../core/errors.ts'
import type { KernelKind } from '../../core/kernel/index.ts'
import type { Game } from '../../hosts/game/game.ts'
import { GAME_OPTION_KEYS, type GameOptions } from '../../hosts/game/options.ts'
import { frameRealms } from '../../hosts/platform/browser/realms.ts'
import { createGame } from '../../hosts/platform/headless/create-game.ts'
import { processRealms } from '../../hosts/platform/headless/realms.ts'
import type { Realm } from '../../hosts/platform/realms.ts'
import type { Watch } from '../../services/replay/checksum.ts'
import { memoryStorage } from '../../services/storage/backend.ts'
import { type KernelComparison, summarise } from './summary.ts'
import { type Sample, type Stretch, trialOf } from './trial.ts'

declare module '../../core/errors.ts' {
  interface ErrorCodes {
    /** `compareKernels` was called twice, or one kernel's realm did not start, or its game threw. */
    COMPARISON_FAILED: true
  }
}

/** How `compareKernels` measures. */
export interface ComparisonOptions {
  /** The frames that are timed, each 1/60 s long. Default 300. */
  frames?: number
  /** The frames before those, in which only the state is compared. Default 60. */
  warmUpFrames?: number
  /** The state to compare after each frame. Default: what a replay compares. */
  watch?: Watch
}

const KERNELS = ['wasm', 'js'] as const
/** The kernels take turns, so that a slow spell of the machine falls on both. */
const FRAMES_PER_TURN = 15
const START_SECONDS = 30

let hasBeenCalled = false

/**
 * Runs a game on both kernels, and compares their time by phase and their state. A realm has one kernel, so this loads
 * the current page, or in Node the current script, twice more. There, the same call runs the game and never returns.
 * So call it once, as the program starts, in place of `startGame` or `createGame`.
 */
export async function compareKernels(
  game: Omit<GameOptions, 'kernel'>,
  options: ComparisonOptions = {},
): Promise<KernelComparison> {
  checkKeys(
    'The game of compareKernels',
    game,
    GAME_OPTION_KEYS.filter((key) => key !== 'kernel'),
  )
  const {
    frames = 300,
    warmUpFrames = 60,
    watch,
  } = checkKeys('compareKernels', options, ['frames', 'warmUpFrames', 'watch'])
  const frameCount = checkInteger('frames', frames, 1) + checkInteger('warmUpFrames', warmUpFrames, 0)
  if (watch !== undefined) checkFunction('watch', watch)
  if (hasBeenCalled) {
    const message = 'compareKernels was called twice, but its realms stop at the first call. Compare one game a run.'
    throw new EngineError('COMPARISON_FAILED', message)
  }
  hasBeenCalled = true

  const isPage = 'document' in globalThis
  const realms = isPage ? frameRealms<number, Stretch>() : processRealms<number, Stretch>()
  if (realms.label !== undefined) {
    const kernel = realms.label as KernelKind
    realms.serve(trialOf(() => start({ ...game, kernel }, isPage), watch))
    return new Promise(() => {})
  }

  const open = { wasm: realms.open('wasm'), js: realms.open('js') }
  try {
    await Promise.all(KERNELS.map((kernel) => blame(kernel, started(open[kernel]))))
    const samples: Record<KernelKind, Sample[]> = { wasm: [], js: [] }
    for (let done = 0; done < frameCount; done += FRAMES_PER_TURN) {
      for (const kernel of KERNELS) {
        samples[kernel].push(...(await blame(kernel, play(open[kernel], Math.min(FRAMES_PER_TURN, frameCount - done)))))
      }
    }
    return summarise(samples, warmUpFrames)
  } finally {
    for (const kernel of KERNELS) open[kernel].close()
  }
}

/** Both games get one seed, and saves in memory, so that the player's own are neither read nor changed. */
async function start(game: GameOptions, isPage: boolean): Promise<Game> {
  const options = { ...game, seed: game.seed ?? 0, storage: { ...game.storage, backend: memoryStorage() } }
  if (!isPage) return createGame(options)
  const { startGame } = await import('../../hosts/platform/browser/start-game.ts')
  return startGame({ ...options, autoRun: false })
}

function started(realm: Realm<number, Stretch>): Promise<unknown> {
  const remedy = 'Call it as the page or script starts, with no click or other condition, and let a page frame itself.'
  const message = `It did not reach compareKernels within ${START_SECONDS} s. ${remedy}`
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(message)), START_SECONDS * 1000)
    void realm.served.then(resolve, reject).finally(() => clearTimeout(timer))
  })
}

async function play(realm: Realm<number, Stretch>, frames: number): Promise<Sample[]> {
  const stretch = await realm.ask(frames)
  if ('failure' in stretch) throw new Error(stretch.failure)
  return stretch.samples
}

function blame<T>(kernel: KernelKind, work: Promise<T>): Promise<T> {
  return work.catch((cause: Error) => {
    throw new EngineError('COMPARISON_FAILED', `The run on the ${kernel} kernel failed. ${cause.message}`, { cause })
  })
}
