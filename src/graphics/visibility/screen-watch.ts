import { kernel, viewOf } from '../../core/kernel/index.ts'
import type { Rect2 } from '../../core/math/index.ts'
import { CORE } from '../../core/scene/nodes/symbols.ts'
import type { Viewport } from '../../core/scene/view/viewport.ts'
import { visibilityKernel } from '../../generated/graphics/visibility/part.ts'
import { layersOf } from '../draw-lists/draw-layer.ts'

/** The numbers in one layer's view; see assembly/graphics/visibility/watchers.ts. */
const VIEW_WIDTH = 6

const watches = /* @__PURE__ */ new WeakMap<Viewport, ScreenWatch>()

/** Has the kernel check, once a frame, which of a viewport's rectangles are on its screen. It lasts while it has any. */
export class ScreenWatch {
  readonly #id = visibilityKernel().createWatchers()
  readonly #viewport: Viewport
  /** By slot: what to call when the node has come on the screen, or gone off it. */
  readonly #listeners = new Map<number, () => void>()
  readonly #removeHook: () => void

  private constructor(viewport: Viewport) {
    this.#viewport = viewport
    this.#removeHook = viewport.tree[CORE].hooks.add('draw', () => this.#scan())
    watches.set(viewport, this)
  }

  static of(viewport: Viewport): ScreenWatch {
    return watches.get(viewport) ?? new ScreenWatch(viewport)
  }

  /** Starts a node off the screen. */
  add(slot: number, rect: Rect2, onCrossed: () => void): void {
    this.#listeners.set(slot, onCrossed)
    this.setRect(slot, rect)
  }

  setRect(slot: number, { x, y, width, height }: Rect2): void {
    visibilityKernel().addWatcher(this.#id, slot, x + width / 2, y + height / 2, width / 2, height / 2)
  }

  remove(slot: number): void {
    visibilityKernel().removeWatcher(this.#id, slot)
    this.#listeners.delete(slot)
    if (this.#listeners.size > 0) return
    this.#removeHook()
    watches.delete(this.#viewport)
    visibilityKernel().destroyWatchers(this.#id)
  }

  #scan(): void {
    // An earlier hook of this frame may have ended the watch.
    if (this.#listeners.size === 0) return
    const { size, camera } = this.#viewport
    this.#writeViews()
    visibilityKernel().scanWatchers(this.#id, size.x / 2, size.y / 2, (camera?.visibilityMask ?? -1) | 0)
    if (kernel.batchLength() === 0) return
    const slots = [...viewOf(Int32Array, kernel.batchSlots()).subarray(0, kernel.batchLength())]
    const crossed = slots.map((slot) => this.#listeners.get(slot)!)
    // A listener may take other nodes out of the tree, and their slots may be used again.
    slots.forEach((slot, index) => this.#listeners.get(slot) === crossed[index] && crossed[index]())
  }

  #writeViews(): void {
    const { size, canvasTransform } = this.#viewport
    const layers = layersOf(this.#viewport).filter(({ style }) => style.isVisible())
    const lastId = Math.max(0, ...layers.map(({ id }) => id))
    // Nothing is on the screen in a hidden layer, whose view stays NaN.
    const views = viewOf(Float64Array, visibilityKernel().layerViews(lastId)).fill(NaN)
    for (const { id, style } of layers) {
      const { a, b, c, d, tx, ty } = style.toScreen(canvasTransform)
      views.set([a, b, c, d, tx - size.x / 2, ty - size.y / 2], id * VIEW_WIDTH)
    }
  }
}
