import { draw, settleCanvas } from '../../core/scene/frame/frame.ts'
import { CORE } from '../../core/scene/nodes/symbols.ts'
import { contain } from '../../core/scene/scripts/script-calls.ts'
import type { Game } from '../../hosts/game/game.ts'

const AUDIO_REASON = 'devtools'

/** Stops a game's frames altogether. Unlike `tree.paused`, this is nothing that a script can see or a replay records. */
export class Freezer {
  readonly #game: Game
  #isFrozen = false

  constructor(game: Game) {
    this.#game = game
  }

  get isFrozen(): boolean {
    return this.#isFrozen
  }
  set isFrozen(isFrozen: boolean) {
    if (isFrozen === this.#isFrozen) return
    this.#isFrozen = isFrozen
    // The frame loop calls `advance`, and `step` does not.
    if (isFrozen) this.#game.advance = () => this.#repaint()
    else Reflect.deleteProperty(this.#game, 'advance')
    if (!this.#game.isDestroyed) this.#game.tree.audio[isFrozen ? 'pause' : 'resume'](AUDIO_REASON)
  }

  /** Runs one frame as it would have run, with its sounds keeping time, and freezes. */
  step(): void {
    this.isFrozen = false
    try {
      this.#game.step()
    } finally {
      this.isFrozen = true
    }
  }

  /** Draws the last frame again, with whatever has been edited or resized since. */
  #repaint(): void {
    const core = this.#game.tree[CORE]
    contain(() => {
      settleCanvas(core)
      draw(core, 0)
    })
  }
}
