import { checkVector } from '../../core/math/check-vector.ts'
import { Rect2, Vector2, type Vector2Like } from '../../core/math/index.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { checkProperty } from '../../core/properties/values.ts'
import { requestRedraw } from '../../core/scene/nodes/node-events.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { RECORD } from '../../core/scene/nodes/symbols.ts'
import { FRAME } from '../../resources/textures/texture.ts'
import { FILL_BOX, NATURAL_SIZE } from './filled-box.ts'
import { TexturedBox } from './textured-box.ts'
import { writeTiling } from './tiling.ts'

/** Fills a rectangle with copies of a texture, which may come from an atlas. It costs one draw call at any size. */
export class TilingSprite2D extends TexturedBox {
  static {
    declareBuiltIn(this, { tileOffset: 'vector', tileScale: { kind: 'vector', above: 0 } })
  }

  #tileOffset = Vector2.ZERO
  #tileScale = Vector2.ONE

  constructor(options?: Options<TilingSprite2D>) {
    super()
    applyOptions<TilingSprite2D>(this, options)
  }

  /** Moves the pattern from the rectangle's top left corner, in pixels. Default (0, 0). */
  get tileOffset(): Vector2 {
    return this.#tileOffset
  }
  set tileOffset(tileOffset: Vector2Like) {
    requestRedraw(this[RECORD])
    this.#tileOffset = checkVector('tileOffset', tileOffset)
  }

  /** Scales the pattern and not the rectangle. Above 0. Default (1, 1). */
  get tileScale(): Vector2 {
    return this.#tileScale
  }
  set tileScale(scale: Vector2Like) {
    requestRedraw(this[RECORD])
    this.#tileScale = checkProperty(this, 'tileScale', scale)
  }

  [FILL_BOX](_slot: number, x: number, y: number, width: number, height: number, blend: number): void {
    const size = this[NATURAL_SIZE]().mul(this.#tileScale)
    const tile = new Rect2(x + this.#tileOffset.x, y + this.#tileOffset.y, size.x, size.y)
    writeTiling(this[RECORD], this[FRAME], new Rect2(x, y, width, height), tile, blend)
  }
}
