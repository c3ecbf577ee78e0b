import type { NodeRecord } from '../scene/record.ts'
import type { Signal } from '../scene/signal.ts'
import type { Animator } from './animator.ts'
import { Picture } from './picture.ts'
import { Clip, type SpriteFrames } from './sprite-frames.ts'

/** Keeps rounding from holding back a frame that is exactly due. */
export const SLACK = 1e-9

export const NO_CLIP: Clip = /* @__PURE__ */ new Clip('default', {})
const NO_CLIPS: ReadonlyMap<string, Clip> = /* @__PURE__ */ new Map()

export type PlaybackEvent = 'frameChanged' | 'animationChanged' | 'animationLooped' | 'animationFinished'

/** Where one `AnimatedSprite2D` is in its animation. All have one shape, whatever the sprites' classes. */
export class Playback extends Picture {
  record!: NodeRecord
  clip = NO_CLIP
  index = 0
  /** How far through the frame it is, from 0 to 1. */
  progress = 0
  /** The progress in one tick of the clip's `fps`. Negative plays backwards. */
  pace = 1
  /** The frame of the game in which it last started or jumped. It first moves in the next. */
  startedOn = -1
  /** Rises with each jump and stop, by which `advance` sees that a listener has taken over. */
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
  /** Its place in the animator's list, or -1. */
  place = -1

  get isBackwards(): boolean {
    return this.speedScale * this.customSpeed < 0
  }

  get lastIndex(): number {
    return Math.max(0, this.clip.durations.length - 1)
  }

  setPlaying(playing: boolean): void {
    this.isPlaying = playing
    if (playing) return this.animator?.add(this)
    this.revision++
    this.animator?.remove(this)
  }

  setSpeed(speedScale: number, customSpeed: number): void {
    this.speedScale = speedScale
    this.customSpeed = customSpeed
    this.pace = (speedScale * customSpeed) / (this.clip.durations[this.index] ?? 1)
  }

  /** Jumps, and then emits what changed. */
  seek(clip: Clip, index: number, progress: number): void {
    const isNewAnimation = clip.name !== this.clip.name
    const isNewFrame = index !== this.index
    this.#show(clip, index, progress)
    this.revision++
    this.startedOn = this.animator?.frameCount ?? -1
    if (isNewAnimation) this.signals?.animationChanged?.emit()
    if (isNewFrame) this.signals?.frameChanged?.emit()
  }

  /** Moves on by so many ticks of the clip's `fps`, through every frame on the way. */
  advance(elapsedTicks: number): void {
    const { clip, revision } = this
    if (this.pace === 0 || elapsedTicks === 0 || clip.length === 0) return
    // However high the speed, the work is at most two rounds.
    const round = clip.length / Math.abs(this.speedScale * this.customSpeed)
    let ticks = elapsedTicks > 2 * round ? round + (elapsedTicks % round) : elapsedTicks
    while (this.revision === revision && this.pace !== 0) {
      const { pace, index } = this
      const progress = this.progress + ticks * pace
      const edge = pace > 0 ? 1 : 0
      if (pace > 0 ? progress < 1 - SLACK : progress > SLACK) {
        this.progress = progress
        return
      }
      ticks = Math.max(0, ticks - (edge - this.progress) / pace)
      const isAtEnd = index === edge * this.lastIndex
      if (isAtEnd && !clip.loop) return this.#finish(edge)
      this.#show(clip, isAtEnd ? this.lastIndex - index : index + Math.sign(pace), 1 - edge)
      if (isAtEnd) this.signals?.animationLooped?.emit()
      if (this.revision === revision && this.index !== index) this.signals?.frameChanged?.emit()
    }
  }

  #show(clip: Clip, index: number, progress: number): void {
    const frame = clip.pictureAt(index)
    this.clip = clip
    this.index = index
    this.progress = progress
    this.setSpeed(this.speedScale, this.customSpeed)
    if (frame === this.frame) return
    this.frame = frame
    this.draw(this.record.slot)
  }

  #finish(progress: number): void {
    this.progress = progress
    this.setPlaying(false)
    this.signals?.animationFinished?.emit()
  }
}
