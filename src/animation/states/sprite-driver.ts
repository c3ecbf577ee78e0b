import { SLACK } from '../../core/scene/frame/clock.ts'
import type { AnimatedSprite2D } from '../../graphics/sprites/animated-sprite2d.ts'
import { PICTURE } from '../../graphics/sprites/picture.ts'
import type { Playback } from '../../graphics/sprites/playback.ts'
import { findClip, type SpriteClip } from '../../graphics/sprites/sprite-frames.ts'
import type { ClipTiming, Driver, PlayingMotion } from './driver.ts'
import type { CheckedGraph } from './graph.ts'
import type { Motion } from './motion.ts'

/** Shows the lead clip on a sprite, going through each frame on the way so that `frameChanged` misses none. */
export class SpriteDriver implements Driver {
  readonly blends = false
  readonly #sprite: AnimatedSprite2D
  readonly #playback: Playback
  readonly #clips: ReadonlyMap<string, SpriteClip>
  readonly #flips: boolean
  // The frames to show in this turn.
  readonly #dueClips: Motion[] = []
  readonly #dueFrames: number[] = []
  #dueCount = 0

  constructor(sprite: AnimatedSprite2D, graph: CheckedGraph) {
    this.#sprite = sprite
    this.#playback = sprite[PICTURE]
    this.#clips = this.#playback.clips
    this.#flips = graph.flips
    for (const clip of graph.clips) findClip(this.#clips, clip)
  }

  get isStale(): boolean {
    return this.#playback.clips !== this.#clips
  }

  measure(clip: string, timing: ClipTiming): void {
    const { length, fps, loop } = this.#clips.get(clip)!
    timing.seconds = length / fps || 0
    timing.loops = loop
  }

  pass(playing: PlayingMotion): void {
    const { durations, length } = this.#clips.get(playing.lead.clip)!
    const from = playing.from * length + SLACK
    const to = playing.to * length + SLACK
    const last = playing.repeats && length > 0 ? Infinity : Math.max(0, durations.length - 1)
    for (let i = 0, start = 0; ; i++) {
      const frame = i % (durations.length || 1)
      const isShown = i === last || start + durations[frame] > to
      if (isShown || start > from) {
        this.#dueClips[this.#dueCount] = playing.lead
        this.#dueFrames[this.#dueCount++] = frame
      }
      if (isShown) return
      start += durations[frame]
    }
  }

  mix(): void {}

  apply(): void {
    const playback = this.#playback
    const count = this.#dueCount
    this.#dueCount = 0
    if (playback.isPlaying) this.#sprite.pause()
    // A listener may free the sprite, or give it other frames.
    for (let i = 0; i < count && playback.record.slot !== 0 && !this.isStale; i++) {
      const { clip: name, flipH } = this.#dueClips[i]
      const clip = this.#clips.get(name)!
      if (this.#flips && playback.flipH !== flipH) this.#sprite.flipH = flipH
      if (playback.clip !== clip || playback.index !== this.#dueFrames[i]) playback.seek(clip, this.#dueFrames[i], 0)
    }
  }
}
