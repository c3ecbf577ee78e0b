import type { TextureFrame } from '../../resources/textures/texture-frame.ts'
import { FRAME } from '../../resources/textures/texture.ts'
import type { ClipFrames, KernelClip } from './kernel-clip.ts'
import type { SpriteClip } from './sprite-frames.ts'

const byClip = /* @__PURE__ */ new WeakMap<SpriteClip, WeakMap<object, LoadedClip>>()

/** A clip with one game's pictures. Games may share the clip, and have different files for its textures. */
export class LoadedClip implements ClipFrames {
  readonly #clip: SpriteClip
  /** The textures' frames. Holding them lets a sprite play on after its asset has been unloaded. */
  readonly #pictures: (TextureFrame | undefined)[] = []
  #kernelCopies = new Map<number | string, KernelClip>()
  #revision = 0

  private constructor(clip: SpriteClip) {
    this.#clip = clip
  }

  /** Sprites that have no game share one. */
  static of(clip: SpriteClip, game: object | null): LoadedClip {
    const byGame = byClip.get(clip) ?? byClip.set(clip, new WeakMap()).get(clip)!
    const key = game ?? clip
    return byGame.get(key) ?? byGame.set(key, new LoadedClip(clip)).get(key)!
  }

  get timing(): SpriteClip {
    return this.#clip
  }

  /** Its copies in the kernel, by how they are placed. An edit of the clip starts them afresh. */
  get kernelCopies(): Map<number | string, KernelClip> {
    if (this.#revision !== this.#clip.revision) this.#kernelCopies = new Map()
    this.#revision = this.#clip.revision
    return this.#kernelCopies
  }

  /** Looks the pictures up again, since their files may have been loaded anew. */
  resolve(): void {
    const { textures } = this.#clip
    for (let i = 0; i < textures.length; i++) {
      const picture = textures[i][FRAME]()
      if (picture !== this.#pictures[i] && this.kernelCopies.size > 0) this.#clip.markEdited()
      this.#pictures[i] = picture
    }
  }

  pictureAt(index: number): TextureFrame | null {
    const { textures } = this.#clip
    return index < textures.length ? (this.#pictures[index] ??= textures[index][FRAME]()) : null
  }
}
