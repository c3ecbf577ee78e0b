import { packColor } from '../../core/math/color.ts'
import { Color, type ColorLike } from '../../core/math/index.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { requestRedraw } from '../../core/scene/nodes/node-events.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { RECORD } from '../../core/scene/nodes/symbols.ts'
import { whiteTexel } from '../../resources/textures/white-texel.ts'
import { setQuadCount, writeQuad } from '../draw-lists/quads.ts'
import { FILL_BOX, FilledBox } from './filled-box.ts'

/** A rectangle of one colour. It shares draw calls with sprites. */
export class ColorRect extends FilledBox {
  static {
    declareBuiltIn(this, { color: 'color' })
  }

  #color = Color.WHITE
  #packedColor = packColor(Color.WHITE)

  constructor(options?: Options<ColorRect>) {
    super()
    applyOptions<ColorRect>(this, options)
  }

  /** Default white. */
  get color(): Color {
    return this.#color
  }
  set color(color: ColorLike) {
    requestRedraw(this[RECORD])
    this.#packedColor = packColor(color)
    this.#color = Color.from(color)
  }

  [FILL_BOX](slot: number, x: number, y: number, width: number, height: number, blend: number): void {
    setQuadCount(slot, 1)
    writeQuad(slot, 0, whiteTexel(), x, y, width, height, this.#packedColor, blend)
  }
}
