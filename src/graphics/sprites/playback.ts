import { ints, reals } from '../../core/kernel/arena.ts'
import type { NodeRecord } from '../../core/scene/nodes/record.ts'
import { Signal } from '../../core/scene/scripts/signal.ts'
import {
  CLOCK_DURATION,
  CLOCK_ELAPSED,
  CLOCK_SPEED,
  NOT_DUE,
  REACHED_END,
  PLAYHEAD_HEARD,
  PLAYHEAD_INDEX,
  PLAYHEAD_CLIP,
  WENT_ROUND,
} from '../../generated/animation/keyframes/abi.ts'
import { keyframesKernel } from '../../generated/animation/keyframes/part.ts'
import type { TextureFrame } from '../../resources/textures/texture-frame.ts'
import type { Animator } from './animator.ts'
import { KernelClip } from './kernel-clip.ts'
import { SpritePicture } from './picture.ts'
import { SpriteClip, type SpriteFrames } from './sprite-frames.ts'
import type { TreeCore } from '../../core/scene/tree/tree-core.ts'
import { LoadedClip } from './loaded-clip.ts'

export const NO_CLIP: SpriteClip = /* @__PURE__ */ new SpriteClip('default', {})
const NO_CLIPS: ReadonlyMap<string, SpriteClip> = /* @__PURE__ */ new Map()

export type PlaybackEvent = 'frameChanged' | 'animationChanged' | 'animationLooped' | 'animationFinished'

/** Where one `AnimatedSprite2D` is in its animation. All have one shape, whatever the sprites' classes. */
export class Playback extends SpritePicture {
  record!: NodeRecord
  clip = NO_CLIP
  speedScale = 1
  customSpeed = 1
  isPlaying = false
  autoplay = ''
  spriteFrames: SpriteFrames | null = null
  clips = NO_CLIPS
  /** The game whose pictures it shows. */
  game: TreeCore | null = null
  /** The animator of the tree that the sprite is in. */
  animator: Animator | null = null
  /** Its row in the animator while it plays in a tree, or -1. */
  row = -1
  /** What its row plays. A row with none stands still. */
  #kernelClip: KernelClip | null = null
  #loaded = LoadedClip.of(NO_CLIP, null)
  #signals: Partial<Record<PlaybackEvent, Signal>> | null = null
  /** Rises with each jump and stop, by which `turn` sees that a listener has taken over. */
  #revision = 0
  // These two count while it has no row.
  #restingIndex = 0
  #restingProgress = 0

  get index(): number {
    return this.row < 0 ? this.#restingIndex : ints.words[this.#playhead + PLAYHEAD_INDEX]
  }

  /** How far through the frame it is, from 0 to 1. */
  get progress(): number {
    if (this.row < 0) return this.#restingProgress
    const { words } = reals
    return Math.max(0, Math.min(1, words[this.#clock + CLOCK_ELAPSED] / words[this.#clock + CLOCK_DURATION]))
  }

  get isBackwards(): boolean {
    return this.speedScale * this.customSpeed < 0
  }

  get lastIndex(): number {
    return Math.max(0, this.clip.durations.length - 1)
  }

  override get shown(): TextureFrame | null {
    return this.#loaded.pictureAt(this.index)
  }

  get #clock(): number {
    return this.animator!.clockAt(this.row)
  }

  get #playhead(): number {
    return this.animator!.playheadAt(this.row)
  }

  /** Takes in any edit of its clip. */
  catchUp(): void {
    if (this.#kernelClip?.isBehind(this.#loaded) ?? true) this.draw()
    else this.#writeSettings()
  }

  /** Draws the frame, and gives its row the kernel's copy of the clip as it is now placed. */
  override draw(): void {
    const { clip, row } = this
    const { slot } = this.record
    const old = this.#kernelClip
    this.#kernelClip = null
    try {
      if (row >= 0 && clip.length > 0) this.#kernelClip = KernelClip.take(this.#loaded, this, slot)
    } finally {
      // A frame that has not been loaded throws, and the sprite then stands still.
      old?.release()
      this.#writeSettings()
      super.draw(slot)
    }
  }

  signal(event: PlaybackEvent): Signal {
    const signals = (this.#signals ??= {})
    if (signals[event]) return signals[event]
    signals[event] = new Signal(this.record.node)
    this.#writeSettings()
    return signals[event]
  }

  /** Gives it a row, or takes that away, as `isPlaying` and the tree now require. */
  update(isPlaying: boolean, animator = this.animator): void {
    const { index, progress } = this
    const needsRow = isPlaying && animator !== null
    if (!needsRow) this.#leaveRow()
    this.isPlaying = isPlaying
    this.animator = animator
    if (this.row >= 0) return
    if (needsRow) animator.add(this)
    this.#moveTo(index, progress)
    if (needsRow) this.draw()
  }

  setSpeed(speedScale: number, customSpeed: number): void {
    this.speedScale = speedScale
    this.customSpeed = customSpeed
    this.#writeSettings()
  }

  /** Jumps, and then emits what changed. */
  seek(clip: SpriteClip, index: number, progress: number): void {
    const isNewAnimation = clip.name !== this.clip.name
    const isNewFrame = index !== this.index
    const loaded = LoadedClip.of(clip, this.game)
    // This throws for a frame that has not been loaded, before anything has changed.
    loaded.pictureAt(index)
    this.clip = clip
    this.#loaded = loaded
    this.#moveTo(index, progress)
    this.#revision++
    this.draw()
    this.animator?.holdForThisFrame(this)
    if (isNewAnimation) this.#signals?.animationChanged?.emit()
    if (isNewFrame) this.#signals?.frameChanged?.emit()
  }

  /** Has the kernel turn each frame that is due, and emits the signals for it. */
  turn(): void {
    const revision = this.#revision
    while (this.#revision === revision) {
      const { index } = this
      const outcome = keyframesKernel().turnFrame(this.#clock, this.#playhead)
      if (outcome === NOT_DUE) return
      if (outcome === REACHED_END) return this.#finish()
      if (outcome === WENT_ROUND) this.#signals?.animationLooped?.emit()
      if (this.#revision === revision && this.index !== index) this.#signals?.frameChanged?.emit()
    }
  }

  #moveTo(index: number, progress: number): void {
    this.#restingIndex = index
    this.#restingProgress = progress
    if (this.row < 0) return
    const duration = this.clip.durations[index] ?? 1
    ints.words[this.#playhead + PLAYHEAD_INDEX] = index
    reals.words[this.#clock + CLOCK_ELAPSED] = progress * duration
    reals.words[this.#clock + CLOCK_DURATION] = duration
  }

  #writeSettings(): void {
    if (this.row < 0) return
    const kernelClip = this.#kernelClip
    reals.words[this.#clock + CLOCK_SPEED] = kernelClip ? this.speedScale * this.customSpeed * this.clip.fps : 0
    ints.words[this.#playhead + PLAYHEAD_CLIP] = kernelClip?.address ?? 0
    ints.words[this.#playhead + PLAYHEAD_HEARD] = this.#signals?.frameChanged || this.#signals?.animationLooped ? 1 : 0
  }

  #leaveRow(): void {
    this.#revision++
    if (this.row >= 0) this.animator!.remove(this)
    this.#kernelClip?.release()
    this.#kernelClip = null
  }

  #finish(): void {
    this.update(false)
    this.#restingProgress = Number(!this.isBackwards)
    this.#signals?.animationFinished?.emit()
  }
}
