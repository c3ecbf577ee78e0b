import { createGame, TIME } from 'ironbark'
import { seededRandom } from '../../stages/movers.ts'
import type { Setting, Trial } from '../../workload.ts'

/** Longer than any race steps. */
const LEAST_SECONDS = 1e7

/** The game is headless, since drawing even an empty frame would hide the timers' cost. */
export async function timers({ kernel }: Setting, count: number): Promise<Trial> {
  const game = await createGame({ kernel })
  const random = seededRandom()
  for (let i = 0; i < count; i++) {
    game.tree.createTimer(LEAST_SECONDS * (1 + random()), { physics: i % 2 === 0, processAlways: i % 3 === 0 })
  }
  return {
    run: () => game.step(100),
    state() {
      if (game.tree.get(TIME).timerCount !== count) throw new Error('Some timers are no longer waiting.')
      return [game.tree.time]
    },
  }
}
