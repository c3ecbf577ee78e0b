import type { Game } from '../../game/game.ts'
import { STEP_RATE } from '../../scene/clock.ts'

/** Advances a game on every display frame, and returns a function that stops doing so. */
export function runFrameLoop(game: Game): () => void {
  let previous: number | undefined
  let request = requestAnimationFrame(function tick(now) {
    // Asking first keeps the game going when a script's error leaves `advance`, for the browser to report.
    request = requestAnimationFrame(tick)
    const seconds = previous === undefined ? 1 / STEP_RATE : Math.max(0, now - previous) / 1000
    previous = now
    game.advance(seconds)
  })
  return () => cancelAnimationFrame(request)
}
