import { ImageSource, Texture, TextureSource, type WebGLRenderer } from 'pixi.js'
import { evictionListeners, pageById, pageChanges, type TextureFilter } from '../canvas/texture-page.ts'
import { kernel } from '../kernel/index.ts'

interface Copy {
  source: TextureSource
  version: number
  /** `pageChanges` when the version was last compared with the page's. */
  checkedAt: number
}

/** One renderer's copies of the texture pages, made when each is first drawn. */
export class GpuTextures {
  /** The page that is being drawn on, which WebGL forbids reading: it shows nothing. */
  targetId = 0
  readonly #copies = new Map<number, Copy>()
  readonly #pixi: WebGLRenderer
  readonly #defaultFilter: TextureFilter

  constructor(pixi: WebGLRenderer, defaultFilter: TextureFilter) {
    this.#pixi = pixi
    this.#defaultFilter = defaultFilter
    evictionListeners.add(this.#evict)
  }

  get count(): number {
    return this.#copies.size
  }

  sourceOf(id: number): TextureSource {
    if (id === this.targetId) return Texture.EMPTY.source
    let copy = this.#copies.get(id)
    if (copy?.checkedAt === pageChanges) return copy.source
    const page = pageById(id)
    if (!page) return Texture.EMPTY.source
    if (!copy) {
      const { image, version, isTarget } = page
      const scaleMode = page.filter ?? this.#defaultFilter
      const source = isTarget
        ? new TextureSource({ width: image.width, height: image.height, scaleMode })
        : new ImageSource({ resource: image as ImageBitmap, scaleMode })
      this.#copies.set(id, (copy = { source, version, checkedAt: 0 }))
    } else if (copy.version !== page.version && !page.isTarget) {
      copy.version = page.version
      copy.source.update()
    }
    copy.checkedAt = pageChanges
    return copy.source
  }

  /** Binds `count` pages to the first units. An upload takes over the active unit, so all uploads come first. */
  bindAll(ids: Int32Array, start: number, count: number): void {
    if (count > 1) for (let unit = 0; unit < count; unit++) this.sourceOf(ids[start + unit])
    for (let unit = 0; unit < count; unit++) this.#pixi.texture.bindSource(this.sourceOf(ids[start + unit]), unit)
  }

  destroy(): void {
    evictionListeners.delete(this.#evict)
    for (const id of this.#copies.keys()) this.#evict(id)
  }

  readonly #evict = (id: number): void => {
    this.#copies.get(id)?.source.destroy()
    this.#copies.delete(id)
    kernel.closeVacancies()
  }
}
