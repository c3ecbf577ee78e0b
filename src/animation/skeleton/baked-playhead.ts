import { clamp } from '../../core/math/index.ts'
import { SLACK } from '../../core/scene/frame/clock.ts'
import type { AnimationPlayer } from '../keyframes/animation-player.ts'
import type { BakedClip } from './baked-animation.ts'

// A stretch is a part of a clip over which its frame follows a straight line.
export const ELAPSED = 0
export const SPEED = 1
/** The two values of ELAPSED that it lies between. */
export const FROM = 2
export const UNTIL = 3
/** The frame is FRAME_BASE + ELAPSED * FRAME_RATE. */
export const FRAME_BASE = 4
export const FRAME_RATE = 5
export const STRETCH_WORDS = 6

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

  /** One that is at rest never leaves its stretch, and one that has a leader is never within it. */
  writeStretch(rows: Float64Array, at: number): void {
    const { steps, length } = this.clip!
    const speed = this.isPlaying ? this.speed : 0
    const start = this.elapsed > length ? length : 0
    const rate = (start > 0 ? -steps : steps) / length
    rows[at + ELAPSED] = this.elapsed
    rows[at + SPEED] = speed
    rows[at + FROM] = this.leader ? Infinity : speed === 0 ? -Infinity : start + SLACK
    rows[at + UNTIL] = speed === 0 ? Infinity : start + length - SLACK
    rows[at + FRAME_BASE] = this.frame - this.elapsed * rate
    rows[at + FRAME_RATE] = rate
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
    const hasEnded = loopMode === 'none' && (step > 0 ? elapsed >= length - SLACK : step < 0 && elapsed <= SLACK)
    this.seek(hasEnded ? Math.sign(step) * length : elapsed)
    this.isPlaying = !hasEnded
    return hasEnded
  }
}
