import { Filter, Rectangle, Sprite, Texture } from 'pixi.js'
import { invalid } from '../../core/checks.ts'
import { HAS_EFFECT, REORDERED, RESTYLED } from '../../core/kernel/index.ts'
import { Transform2D } from '../../core/math/index.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { setDrawFlag } from '../../core/scene/nodes/item-rows.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import { NOTIFICATION } from '../../core/scene/nodes/notifications.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { ON_NOTIFICATION, RECORD } from '../../core/scene/nodes/symbols.ts'
import { effects } from '../../graphics/draw-lists/render-context.ts'
import { Offscreen, pixelBounds } from '../../graphics/effects/offscreen.ts'
import type { LayerView } from './layer-view.ts'
import { drawContainer } from './pixi-scene.ts'
import { refuseSecondCopy } from './second-copy.ts'

/** Draws its branch as one picture, through PixiJS filters. Their lengths are in the screen's design pixels. */
export class FilterGroup extends Node2D {
  static {
    declareBuiltIn(this, { filters: 'resource' })
  }

  #filters: readonly Filter[] = []
  #sprite: Sprite | null = null
  readonly #unfiltered = new Offscreen()
  readonly #unclipped = new Offscreen()

  constructor(options?: Options<FilterGroup>) {
    super()
    effects.set(this[RECORD], (span, drawContent) => this.#draw(span as LayerView, drawContent))
    applyOptions<FilterGroup>(this, options)
  }

  /**
   * Applied in order, and never destroyed by the node. One that has Pixi's default `resolution` of 1 is given
   * `'inherit'`, which keeps it sharp on dense screens. Default none: the branch is drawn as it is, at no cost.
   */
  get filters(): readonly Filter[] {
    return this.#filters
  }
  set filters(filters: readonly Filter[]) {
    for (const filter of [filters].flat()) refuseSecondCopy(filter, Filter, 'compatibleRenderers')
    if (!Array.isArray(filters) || !filters.every((filter) => filter instanceof Filter)) {
      throw invalid('filters', 'an array of PixiJS filters', filters)
    }
    setDrawFlag(this, HAS_EFFECT, filters.length > 0, RESTYLED | REORDERED)
    for (const filter of filters) if (filter.resolution === 1) filter.resolution = 'inherit'
    this.#filters = Object.freeze([...filters])
    if (filters.length === 0) this.#release()
    else if (this.#sprite) this.#sprite.filters = [...filters]
  }

  override [ON_NOTIFICATION](what: number): void {
    if (what === NOTIFICATION.EXIT_TREE) this.#release()
  }

  #draw(view: LayerView, drawContent: () => void): void {
    const bounds = pixelBounds(view, 0)
    if (bounds.width === 0) return
    const { source } = view.context.textures.of(this.#unfiltered.capture(view, bounds, drawContent).id)
    if (this.#sprite?.texture.source !== source) {
      this.#sprite?.destroy({ texture: true })
      this.#sprite = new Sprite({ texture: new Texture({ source }), filters: [...this.#filters] })
    }
    this.#sprite.filterArea = new Rectangle(0, 0, bounds.width, bounds.height)
    drawContainer(view, this.#sprite, new Transform2D(1, 0, 0, 1, bounds.x, bounds.y), this.#unclipped)
  }

  #release(): void {
    this.#sprite?.destroy({ texture: true })
    this.#sprite = null
    this.#unfiltered.release()
    this.#unclipped.release()
  }
}
