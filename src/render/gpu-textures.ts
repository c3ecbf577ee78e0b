import { ImageSource, Texture, type TextureSource } from 'pixi.js'
import { evictionListeners, pageById, type TextureFilter } from '../canvas/texture-page.ts'

/** One renderer's copies of the texture pages, made when each is first drawn. */
export class GpuTextures {
  readonly #copies = new Map<number, { source: TextureSource; version: number }>()
  readonly #defaultFilter: TextureFilter

  constructor(defaultFilter: TextureFilter) {
    this.#defaultFilter = defaultFilter
    evictionListeners.add(this.#evict)
  }

  get count(): number {
    return this.#copies.size
  }

  sourceOf(id: number): TextureSource {
    const page = pageById(id)
    if (!page) return Texture.EMPTY.source
    let copy = this.#copies.get(id)
    if (!copy) {
      const source = new ImageSource({
        resource: page.image as ImageBitmap,
        scaleMode: page.filter ?? this.#defaultFilter,
      })
      this.#copies.set(id, (copy = { source, version: page.version }))
    } else if (copy.version !== page.version) {
      copy.version = page.version
      copy.source.update()
    }
    return copy.source
  }

  destroy(): void {
    evictionListeners.delete(this.#evict)
    for (const id of this.#copies.keys()) this.#evict(id)
  }

  readonly #evict = (id: number): void => {
    this.#copies.get(id)?.source.destroy()
    this.#copies.delete(id)
  }
}
