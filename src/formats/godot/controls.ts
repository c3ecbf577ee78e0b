// The controls that Godot has, where the engine has only a plain 2D node.
import { checkColor, packColor } from '../../core/math/color.ts'
import { Color, type ColorLike, type Rect2 } from '../../core/math/index.ts'
import { POSITIVE } from '../../core/properties/declaration.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { checkProperty } from '../../core/properties/values.ts'
import { NOTIFICATION } from '../../core/scene/nodes/notifications.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { ON_NOTIFICATION } from '../../core/scene/nodes/symbols.ts'
import { NO_TINT } from '../../graphics/draw-lists/quads.ts'
import { SubViewport } from '../../graphics/effects/sub-viewport.ts'
import { FRAME } from '../../resources/textures/texture.ts'
import { Control } from '../../ui/controls/control.ts'
import type { Pair } from '../../ui/layout/axes.ts'
import { ARRANGE, BOX, MEASURE, ON_DRAW } from '../../ui/symbols.ts'
import type { QuadBuilder } from '../../ui/theme/quad-builder.ts'

/** What Godot's `ColorRect` becomes: a control of one colour. */
export class ColorPanel extends Control {
  static {
    declareBuiltIn(this, { color: 'color' })
  }

  #color = Color.WHITE

  constructor(options?: Options<ColorPanel>) {
    super()
    applyOptions<ColorPanel>(this, options)
  }

  /** Default white. */
  get color(): Color {
    return this.#color
  }
  set color(color: ColorLike) {
    this.#color = checkColor(color)
    this[BOX].redraw()
  }

  override [ON_DRAW](quads: QuadBuilder, area: Rect2): void {
    quads.roundedRect(area, packColor(this.#color), 0)
  }
}

/** What Godot's `SubViewportContainer` becomes: a control that shows its first `SubViewport` child. */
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
    quads.quad(viewport.texture[FRAME](), 0, 0, x, y, NO_TINT)
  }

  #viewport(): SubViewport | undefined {
    return this.children.find((child) => child instanceof SubViewport)
  }
}
