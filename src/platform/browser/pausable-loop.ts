import type { Game } from '../../game/game.ts'
import type { FrameLoop } from '../../portal/frame-loop.ts'
import { runFrameLoop } from './frame-loop.ts'

/** Runs a game's frames while there is no reason not to. */
export class PausableLoop implements FrameLoop {
  readonly #reasons = new Set<string>()
  #game: Game | null = null
  #stop: (() => void) | null = null

  /** Null ends the loop. */
  run(game: Game | null): void {
    this.#game = game
    this.#follow()
  }

  pause(reason: string): void {
    this.#reasons.add(reason)
    this.#follow()
  }

  resume(reason: string): void {
    this.#reasons.delete(reason)
    this.#follow()
  }

  #follow(): void {
    this.#stop?.()
    this.#stop = this.#game && this.#reasons.size === 0 ? runFrameLoop(this.#game) : null
  }
}
