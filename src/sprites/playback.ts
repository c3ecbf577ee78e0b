import type { NodeRecord } from '../scene/record.ts'
import type { Signal } from '../scene/signal.ts'
import { type Animator, DURATION, ELAPSED, ROW, SLACK, SPEED } from './animator.ts'
import { Picture } from './picture.ts'
import { Clip, type SpriteFrames } from './sprite-frames.ts'

export const NO_CLIP: Clip = /* @__PURE__ */ new Clip('default', {})
const NO_CLIPS: ReadonlyMap<string, Clip> = /* @__PURE__ */ new Map()

export type PlaybackEvent = 'frameChanged' | 'animationChanged' | 'animationLooped' | 'animationFinished'

/** Where one `AnimatedSprite2D` is in its animation. All have one shape, whatever the sprites' classes. */
export class Playback extends Picture {
  record!: NodeRecord
  clip = NO_CLIP
  index = 0
  /** Rises with each jump and stop, by which `turn` sees that a listener has taken over. */
  revision = 0
  speedScale = 1
  customSpeed = 1
  isPlaying = false
  autoplay = ''
  spriteFrames: SpriteFrames | null = null
  clips = NO_CLIPS
  signals: Partial<Record<PlaybackEvent, Signal>> | null = null
  /** The animator of the tree that the sprite is in. */
  animator: Animator | null = null
  /** Its row in the animator while it plays in a tree, or -1. */
  place = -1
  /** `progress`, while it has no row. */
  #restingProgress = 0

  /** How far through the frame it is, from 0 to 1. */
  get progress(): number {
    if (this.place < 0) return this.#restingProgress
    const { rows } = this.animator!
    return Math.max(0, Math.min(1, rows[this.place * ROW + ELAPSED] / rows[this.place * ROW + DURATION]))
  }
  set progress(progress: number) {
    this.#restingProgress = progress
    if (this.place < 0) return
    const { rows } = this.animator!
    const duration = this.clip.durations[this.index] ?? 1
    rows[this.place * ROW + ELAPSED] = progress * duration
    rows[this.place * ROW + DURATION] = duration
    this.writeSpeed()
  }

  get isBackwards(): boolean {
    return this.speedScale * this.customSpeed < 0
  }

  get lastIndex(): number {
    return Math.max(0, this.clip.durations.length - 1)
  }

  /** Gives it a row, or takes that away, as `isPlaying` and the tree now require. */
  update(isPlaying: boolean, animator = this.animator): void {
    const { progress } = this
    if (!isPlaying || !animator) {
      this.revision++
      this.animator?.remove(this)
    }
    this.isPlaying = isPlaying
    this.animator = animator
    if (this.place >= 0) return
    if (isPlaying) animator?.add(this)
    this.progress = progress
  }

  setSpeed(speedScale: number, customSpeed: number): void {
    this.speedScale = speedScale
    this.customSpeed = customSpeed
    this.writeSpeed()
  }

  writeSpeed(): void {
    if (this.place >= 0)
      this.animator!.rows[this.place * ROW + SPEED] = this.speedScale * this.customSpeed * this.clip.fps
  }

  /** Jumps, and then emits what changed. */
  seek(clip: Clip, index: number, progress: number): void {
    const isNewAnimation = clip.name !== this.clip.name
    const isNewFrame = index !== this.index
    this.#show(clip, index, this.record.slot)
    this.progress = progress
    this.revision++
    this.animator?.holdForThisFrame(this)
    if (isNewAnimation) this.signals?.animationChanged?.emit()
    if (isNewFrame) this.signals?.frameChanged?.emit()
  }

  /** Goes through every frame that its row's elapsed time has run past. */
  turn(animator: Animator, slot: number): void {
    const { clip, revision, signals } = this
    const { durations, length } = clip
    const at = this.place * ROW
    const last = durations.length - 1
    while (last >= 0 && this.revision === revision) {
      const { rows } = animator
      const { index } = this
      const speed = rows[at + SPEED]
      let excess = speed > 0 ? rows[at + ELAPSED] - durations[index] : -rows[at + ELAPSED]
      if (speed === 0 || excess < -SLACK) return
      // However high the speed, the work is at most two rounds.
      if (excess > 2 * length) excess = length + (excess % length || 0)
      const isAtEnd = index === (speed > 0 ? last : 0)
      if (isAtEnd && !clip.loop) return this.#finish(Number(speed > 0))
      const next = isAtEnd ? last - index : index + (speed > 0 ? 1 : -1)
      rows[at + ELAPSED] = speed > 0 ? excess : durations[next] - excess
      rows[at + DURATION] = durations[next]
      this.#show(clip, next, slot)
      if (isAtEnd) signals?.animationLooped?.emit()
      if (this.revision === revision && next !== index) signals?.frameChanged?.emit()
    }
  }

  #show(clip: Clip, index: number, slot: number): void {
    const frame = clip.pictureAt(index)
    this.clip = clip
    this.index = index
    if (frame === this.frame) return
    this.frame = frame
    this.draw(slot)
  }

  #finish(progress: number): void {
    this.update(false)
    this.progress = progress
    this.signals?.animationFinished?.emit()
  }
}
