import { reals } from '../../core/kernel/arena.ts'
import { QUAD_WORDS, views } from '../../core/kernel/index.ts'
import { FRAME_WORDS, CLIP_FRAMES } from '../../generated/animation/keyframes/abi.ts'
import type { TextureFrame } from '../../resources/textures/texture-frame.ts'
import type { SpritePicture } from './picture.ts'

/** What the kernel's copy takes from a `LoadedClip`. */
export interface ClipFrames {
  readonly timing: { readonly durations: readonly number[]; readonly length: number; readonly loop: boolean }
  readonly kernelCopies: Map<number | string, KernelClip>
  pictureAt(index: number): TextureFrame | null
}

/** What tells apart the ways in which a clip can be placed. The usual ones need no text. */
function placementOf({ pivot, offset, flipH, flipV, blend }: SpritePicture): number | string {
  const switches = Number(flipH) + 2 * Number(flipV) + 4 * blend
  if (!pivot && offset.x === 0 && offset.y === 0) return switches
  return `${switches} ${offset.x} ${offset.y} ${pivot?.x} ${pivot?.y}`
}

/** A clip's frames in the kernel, as ready quads. The playing sprites that place the clip alike share one. */
export class KernelClip {
  readonly address: number
  readonly #length: number
  /** The clip's kernel copies as of this one's making. An edit gives the clip new ones. */
  readonly #siblings: Map<number | string, KernelClip>
  readonly #placement: number | string
  #users = 0

  private constructor(clip: ClipFrames, picture: SpritePicture, slot: number, placement: number | string) {
    const { durations, length, loop } = clip.timing
    const words = [durations.length - 1, length, Number(loop)]
    durations.forEach((duration, index) => {
      picture.drawFrame(slot, clip.pictureAt(index))
      const quad = views.quadStart[slot] * QUAD_WORDS
      words.push(duration)
      for (let at = quad; at < quad + QUAD_WORDS; at++) words.push(views.quadRects[at], views.quadStyles[at])
    })
    this.address = reals.store(words)
    this.#length = CLIP_FRAMES + durations.length * FRAME_WORDS
    this.#siblings = clip.kernelCopies.set(placement, this)
    this.#placement = placement
  }

  /** Making one draws each frame into the sprite's quad, so the caller must then draw the right one. */
  static take(clip: ClipFrames, picture: SpritePicture, slot: number): KernelClip {
    const placement = placementOf(picture)
    const kernelClip = clip.kernelCopies.get(placement) ?? new KernelClip(clip, picture, slot, placement)
    kernelClip.#users++
    return kernelClip
  }

  /** Whether the clip has been edited since this was made. */
  isBehind(clip: ClipFrames): boolean {
    return this.#siblings !== clip.kernelCopies
  }

  release(): void {
    if (--this.#users > 0) return
    this.#siblings.delete(this.#placement)
    reals.release(this.address, this.#length)
  }
}
