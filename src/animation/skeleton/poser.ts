import { ints } from '../../core/kernel/arena.ts'
import { perTree } from '../../core/modules/per-tree.ts'
import type { TreeCore } from '../../core/scene/tree/tree-core.ts'
import { skeletonKernel } from '../../generated/animation/skeleton/part.ts'

export const poserOf = /* @__PURE__ */ perTree((core) => new Poser(core))

/** Poses one tree's skins once a frame: when its nodes are where they will be drawn, and before anything is culled. */
export class Poser {
  /** Their addresses. */
  readonly #skins = new Set<number>()
  /** The same in the arena of ints, or 0 if the set has changed since they were last posed. */
  #list = 0

  constructor(core: TreeCore) {
    core.hooks.add('beforeCulling', () => this.#pose())
  }

  add(skin: number): void {
    this.#dropList()
    this.#skins.add(skin)
  }

  remove(skin: number): void {
    this.#dropList()
    this.#skins.delete(skin)
  }

  #dropList(): void {
    if (this.#list !== 0) ints.release(this.#list, this.#skins.size)
    this.#list = 0
  }

  #pose(): void {
    if (this.#skins.size === 0) return
    this.#list ||= ints.store([...this.#skins])
    skeletonKernel().poseSkins(this.#list, this.#list + this.#skins.size)
  }
}
