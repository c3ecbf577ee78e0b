import { Color, type ColorLike, type Rect2 } from '../../core/math/index.ts'
import { checkProperty, declareProperties } from '../../core/properties/index.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { queueRedraw } from '../../graphics/custom-nodes/custom-node2d.ts'
import { ON_DRAW } from '../../graphics/custom-nodes/hooks.ts'
import type { ControlQuads } from '../theme/control-quads.ts'
import { Control } from './control.ts'

/** A control of one colour. Unlike a `ColorRect`, it takes its rectangle from anchors or a container. */
export class ColorPanel extends Control {
  static {
    declareProperties(this, { color: 'color' }, { fixedDefaults: true })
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
    queueRedraw(this)
    this.#color = checkProperty(this, 'color', color)
  }

  override [ON_DRAW](quads: ControlQuads, area: Rect2): void {
    quads.fill(area, this.#color)
  }
}
