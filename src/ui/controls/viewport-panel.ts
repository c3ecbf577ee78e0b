import { Rect2 } from '../../core/math/index.ts'
import { POSITIVE } from '../../core/properties/declaration.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { checkProperty } from '../../core/properties/values.ts'
import { NOTIFICATION } from '../../core/scene/nodes/notifications.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { ON_NOTIFICATION } from '../../core/scene/nodes/symbols.ts'
import { ON_DRAW } from '../../graphics/custom-nodes/hooks.ts'
import { SubViewport } from '../../graphics/effects/sub-viewport.ts'
import { Control } from './control.ts'
import type { Pair } from '../layout/axes.ts'
import { ARRANGE, BOX, MEASURE } from '../symbols.ts'
import type { QuadBuilder } from '../theme/quad-builder.ts'

/** Shows its first `SubViewport` child. Unlike a `SubViewportContainer`, it takes part in layout. */
export class ViewportPanel extends Control {
  static {
    declareBuiltIn(this, { stretch: 'boolean', stretchShrink: POSITIVE })
  }

  #stretch = false
  #stretchShrink = 1

  constructor(options?: Options<ViewportPanel>) {
    super()
    applyOptions<ViewportPanel>(this, options)
  }

  /** Whether layout resizes the viewport to fill the control. Default false. */
  get stretch(): boolean {
    return this.#stretch
  }
  set stretch(on: boolean) {
    this.#stretch = on
    this[BOX].remeasure()
  }

  /** With `stretch`, how many of the control's pixels make one of the viewport's. Default 1. */
  get stretchShrink(): number {
    return this.#stretchShrink
  }
  set stretchShrink(pixels: number) {
    this.#stretchShrink = checkProperty(this, 'stretchShrink', pixels)
    this[BOX].rearrange()
  }

  override [ON_NOTIFICATION](what: number): void {
    super[ON_NOTIFICATION](what)
    if (what === NOTIFICATION.CHILD_ORDER_CHANGED) this[BOX].remeasure()
  }

  override [MEASURE](): Pair {
    const size = this.stretch ? null : this.#viewport()?.size
    return size ? [size.x, size.y] : [0, 0]
  }

  override [ARRANGE](): void {
    const [width, height] = this[BOX].size.map((length) => length / this.stretchShrink)
    if (this.stretch) this.#viewport()?.resize({ width, height })
  }

  override [ON_DRAW](quads: QuadBuilder, area: Rect2): void {
    const viewport = this.#viewport()
    if (!viewport) return
    const { x, y } = this.stretch ? area.size : viewport.size
    quads.image(new Rect2(0, 0, x, y), viewport.texture)
  }

  #viewport(): SubViewport | undefined {
    return this.children.find((child) => child instanceof SubViewport)
  }
}
