// The side of a comparison that runs the game, in a realm of its own.
import { type FrameTimes, timeFrames } from '../../core/scene/frame/frame-timing.ts'
import type { Game } from '../../hosts/game/game.ts'
import { Checksum, type Watch } from '../../services/replay/checksum.ts'

/** One frame of one kernel. */
export interface Sample {
  times: FrameTimes
  checksum: number
}

/** What a realm answers when it is asked for some frames. */
export type Stretch = { samples: Sample[] } | { failure: string }

/** Returns a function that runs more frames of a game, which the first call starts. */
export function trialOf(start: () => Promise<Game>, watch: Watch | undefined): (frames: number) => Promise<Stretch> {
  const checksum = new Checksum(watch)
  let game: Game | undefined
  let times: FrameTimes
  return async (frames) => {
    try {
      if (!game) {
        game = await start()
        timeFrames(game.tree, (latest) => void (times = { ...latest }))
      }
      const samples: Sample[] = []
      while (samples.length < frames) {
        // Otherwise a load would land in one frame here and in another there.
        await game.tree.assets.settled()
        await game.stepAsync()
        samples.push({ times, checksum: checksum.of(game.tree) })
      }
      return { samples }
    } catch (error) {
      return { failure: error instanceof Error ? `${error.message}\n${error.stack}` : String(error) }
    }
  }
}
