import type { AnimationPlayer } from '../animation/animation-player.ts'
import { clamp } from '../math/index.ts'
import { SLACK } from '../scene/clock.ts'
import type { BakedClip } from './baked-animation.ts'

/** Where one baked character is in its clip. */
export class BakedPlayhead {
  clip: BakedClip | null = null
  /** Seconds into a round of the clip. A ping-pong's round is there and back. */
  elapsed = 0
  speed = 1
  isPlaying = true
  leader: AnimationPlayer | null = null

  /** Seconds into the clip. */
  get time(): number {
    const { clip, elapsed } = this
    return clip && elapsed > clip.length ? 2 * clip.length - elapsed : elapsed
  }

  /** Its place among all the baked frames. */
  get frame(): number {
    const { firstFrame, steps, length } = this.clip!
    return firstFrame + (this.time / length) * steps
  }

  /** A time outside a loop is wrapped into it, and any other is clamped. */
  seek(seconds: number): void {
    const { length, loopMode } = this.clip!
    const round = loopMode === 'pingPong' ? 2 * length : length
    const wrapped = loopMode === 'none' ? seconds : seconds - Math.floor(seconds / round) * round
    this.elapsed = clamp(wrapped || 0, 0, round)
  }

  /** Returns whether this took a clip that does not loop to its end. */
  advance(seconds: number): boolean {
    const { length, loopMode } = this.clip!
    const step = seconds * this.speed
    const elapsed = this.elapsed + step
    if (elapsed > SLACK && elapsed < length - SLACK) {
      this.elapsed = elapsed
      return false
    }
    const hasEnded = loopMode === 'none' && (step > 0 ? elapsed >= length - SLACK : step < 0 && elapsed <= SLACK)
    this.seek(hasEnded ? Math.sign(step) * length : elapsed)
    this.isPlaying = !hasEnded
    return hasEnded
  }
}
