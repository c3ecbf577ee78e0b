import { FRAME_WORDS, STRIP_FRAMES } from '../generated/animation/abi.ts'
import { reals } from '../kernel/arena.ts'
import { views } from '../kernel/index.ts'
import type { Picture } from './picture.ts'
import type { Clip } from './sprite-frames.ts'

/** What tells apart the ways in which a clip can be placed. The usual ones need no text. */
function placementOf({ pivot, offset, flipH, flipV, blend }: Picture): number | string {
  const switches = Number(flipH) + 2 * Number(flipV) + 4 * blend
  if (!pivot && offset.x === 0 && offset.y === 0) return switches
  return `${switches} ${offset.x} ${offset.y} ${pivot?.x} ${pivot?.y}`
}

/** A clip's frames in the kernel, as ready quads. The playing sprites that place the clip alike share one. */
export class Strip {
  readonly address: number
  readonly #length: number
  /** The clip's strips as of this one's making. An edit gives the clip new ones. */
  readonly #siblings: Map<number | string, Strip>
  readonly #placement: number | string
  #users = 0

  private constructor(clip: Clip, picture: Picture, slot: number, placement: number | string) {
    const { durations } = clip
    const words = [durations.length - 1, clip.length, Number(clip.loop)]
    durations.forEach((duration, index) => {
      picture.drawFrame(slot, clip.pictureAt(index))
      const quad = views.quadStart[slot] * 4
      words.push(duration)
      for (let at = quad; at < quad + 4; at++) words.push(views.quadRects[at], views.quadSkins[at])
    })
    this.address = reals.store(words)
    this.#length = STRIP_FRAMES + durations.length * FRAME_WORDS
    this.#siblings = clip.strips.set(placement, this)
    this.#placement = placement
  }

  /** Making a strip draws each frame into the sprite's quad, so the caller must then draw the right one. */
  static take(clip: Clip, picture: Picture, slot: number): Strip {
    const placement = placementOf(picture)
    const strip = clip.strips.get(placement) ?? new Strip(clip, picture, slot, placement)
    strip.#users++
    return strip
  }

  /** Whether the clip has been edited since the strip was made. */
  isBehind(clip: Clip): boolean {
    return this.#siblings !== clip.strips
  }

  release(): void {
    if (--this.#users > 0) return
    this.#siblings.delete(this.#placement)
    reals.release(this.address, this.#length)
  }
}
