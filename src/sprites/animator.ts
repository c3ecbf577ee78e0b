import { TIME_SCALED, views } from '../kernel/index.ts'
import { reportError } from '../scene/script-calls.ts'
import type { TreeCore } from '../scene/tree-core.ts'
import { type Playback, SLACK } from './playback.ts'

const animators = /* @__PURE__ */ new WeakMap<TreeCore, Animator>()

/** Moves one tree's playing sprites on, in the order in which they started. The first such sprite makes it. */
export class Animator {
  readonly #core: TreeCore
  /** One that stops leaves a gap, which the next frame closes, so listeners may start and stop any. */
  readonly #playing: (Playback | null)[] = []

  private constructor(core: TreeCore) {
    this.#core = core
    core.hooks.add('timers', (dt) => this.#advance(dt))
  }

  static of(core: TreeCore): Animator {
    let animator = animators.get(core)
    if (!animator) animators.set(core, (animator = new Animator(core)))
    return animator
  }

  get frameCount(): number {
    return this.#core.clock.frames
  }

  add(playback: Playback): void {
    if (playback.place < 0) playback.place = this.#playing.push(playback) - 1
  }

  remove(playback: Playback): void {
    if (playback.place >= 0) this.#playing[playback.place] = null
    playback.place = -1
  }

  #advance(dt: number): void {
    const playing = this.#playing
    const { passes } = this.#core
    const { frameCount } = this
    const count = playing.length
    let kept = 0
    for (let i = 0; i < playing.length; i++) {
      const playback = playing[i]
      if (playback === null) continue
      if (kept !== i) playing[(playback.place = kept)] = playback
      kept++
      const { slot } = playback.record
      const flags = views.flags[slot]
      if (!(flags & passes.runBit) || playback.startedOn === frameCount || i >= count) continue
      const ticks = (flags & TIME_SCALED ? dt * views.timeScale[slot] : dt) * playback.clip.fps
      const progress = playback.progress + ticks * playback.pace
      if (progress > SLACK && progress < 1 - SLACK) {
        playback.progress = progress
        continue
      }
      try {
        playback.advance(ticks)
      } catch (error) {
        reportError(error)
      }
    }
    playing.length = kept
  }
}
