import { STEP_RATE } from '../../../core/scene/frame/clock.ts'
import { CORE } from '../../../core/scene/nodes/symbols.ts'
import type { Game } from '../../game/game.ts'
import { FramePacer } from './frame-pacer.ts'

/** Advances a game on every display frame, and returns a function that stops doing so. */
export function runFrameLoop(game: Game): () => void {
  const pacer = new FramePacer()
  const advance = (seconds: number): void => game.advance(seconds)
  let previous: number | undefined
  const forgetAbsence = (): void => (previous = undefined)
  document.addEventListener('visibilitychange', forgetAbsence)
  let request = requestAnimationFrame(function tick(now) {
    // Asking first keeps the game going when a script's error leaves `advance`, for the browser to report.
    request = requestAnimationFrame(tick)
    const seconds = previous === undefined ? 1 / STEP_RATE : pacer.lengthOf((now - previous) / 1000)
    previous = now
    const { driver } = game.tree[CORE]
    if (driver) driver.drive(seconds, advance)
    else advance(seconds)
  })
  return () => {
    cancelAnimationFrame(request)
    document.removeEventListener('visibilitychange', forgetAbsence)
  }
}
