// The controls that Godot has, where the engine has only a plain 2D node.
import { NO_TINT } from '../canvas/quads.ts'
import { SubViewport } from '../canvas/sub-viewport.ts'
import { FRAME } from '../canvas/texture.ts'
import { packColor } from '../math/color.ts'
import { Color, type ColorLike, type Rect2 } from '../math/index.ts'
import { applyOptions, type Options } from '../scene/options.ts'
import { Control } from '../ui/control.ts'
import type { Painter } from '../ui/painter.ts'
import type { Pair } from '../ui/sides.ts'
import { ARRANGE, BOX, MEASURE, PAINT } from '../ui/symbols.ts'

/** What Godot's `ColorRect` becomes: a control of one colour. */
export class ColorPanel extends Control {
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
    this.#color = Color.from(color)
    this[BOX].redraw()
  }

  override [PAINT](painter: Painter, area: Rect2): void {
    painter.roundedRect(area, packColor(this.#color), 0)
  }
}

/** What Godot's `SubViewportContainer` becomes: a control that shows its first `SubViewport` child. */
export class ViewportPanel extends Control {
  /** Whether layout resizes the viewport to fill the control. Default false. */
  stretch = false
  /** With `stretch`, how many of the control's pixels make one of the viewport's. Default 1. */
  stretchShrink = 1

  constructor(options?: Options<ViewportPanel>) {
    super()
    applyOptions<ViewportPanel>(this, options)
  }

  override [MEASURE](): Pair {
    const size = this.stretch ? null : this.#viewport()?.size
    return size ? [size.x, size.y] : [0, 0]
  }

  override [ARRANGE](): void {
    super[ARRANGE]()
    const [width, height] = this[BOX].size.map((length) => length / this.stretchShrink)
    if (this.stretch) this.#viewport()?.resize({ width, height })
  }

  override [PAINT](painter: Painter, area: Rect2): void {
    const viewport = this.#viewport()
    if (!viewport) return
    const { x, y } = this.stretch ? area.size : viewport.size
    painter.quad(viewport.texture[FRAME](), 0, 0, x, y, NO_TINT)
  }

  #viewport(): SubViewport | undefined {
    return this.children.find((child) => child instanceof SubViewport)
  }
}
