import { beforeCulling } from '../canvas/draw-list.ts'
import { skeletonKernel } from '../generated/skeleton/part.ts'
import type { TreeCore } from '../scene/tree-core.ts'

const posers = /* @__PURE__ */ new WeakMap<TreeCore, Poser>()

/** Poses one tree's skins once a frame: when its nodes are where they will be drawn, and before anything is culled. */
export class Poser {
  /** Their addresses. */
  readonly #skins = new Set<number>()
  readonly #core: TreeCore
  #posedFrame = -1

  private constructor(core: TreeCore) {
    this.#core = core
    // A headless game culls nothing, but picks by the bounds.
    core.hooks.add('draw', this.#pose)
  }

  static of(core: TreeCore): Poser {
    if (!posers.has(core)) posers.set(core, new Poser(core))
    return posers.get(core)!
  }

  add(skin: number): void {
    this.#skins.add(skin)
    beforeCulling.add(this.#pose)
  }

  remove(skin: number): void {
    this.#skins.delete(skin)
    if (this.#skins.size === 0) beforeCulling.delete(this.#pose)
  }

  readonly #pose = (): void => {
    const { isDrawing, frames } = this.#core.clock
    if (!isDrawing || frames === this.#posedFrame) return
    this.#posedFrame = frames
    const { poseSkin } = skeletonKernel()
    for (const skin of this.#skins) poseSkin(skin)
  }
}
