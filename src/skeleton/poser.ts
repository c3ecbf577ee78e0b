import { skeletonKernel } from '../generated/skeleton/part.ts'
import { ints } from '../kernel/arena.ts'
import type { TreeCore } from '../scene/tree-core.ts'

const posers = /* @__PURE__ */ new WeakMap<TreeCore, Poser>()

/** Poses one tree's skins once a frame: when its nodes are where they will be drawn, and before anything is culled. */
export class Poser {
  /** Their addresses. */
  readonly #skins = new Set<number>()
  /** The same in the arena of ints, or 0 if the set has changed since they were last posed. */
  #list = 0

  private constructor(core: TreeCore) {
    core.hooks.add('beforeCulling', () => this.#pose())
  }

  static of(core: TreeCore): Poser {
    if (!posers.has(core)) posers.set(core, new Poser(core))
    return posers.get(core)!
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
