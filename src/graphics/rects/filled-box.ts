import { checkVector } from '../../core/math/check-vector.ts'
import { Rect2, Vector2, type Vector2Like } from '../../core/math/index.ts'
import { NOT_NEGATIVE } from '../../core/properties/declaration.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { checkProperty } from '../../core/properties/values.ts'
import { requestRedraw } from '../../core/scene/nodes/node-events.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import { ON_REDRAW, RECORD, SLOT } from '../../core/scene/nodes/symbols.ts'
import { BLEND_MODES, blendIndex, type BlendMode } from '../draw-lists/quads.ts'

/** Writes the quads that fill a box of the node's space. `blend` is an index into BLEND_MODES. */
export const FILL_BOX: unique symbol = Symbol('fillBox')
/** The size that a box has until one is set. */
export const NATURAL_SIZE: unique symbol = Symbol('naturalSize')

/** What the nodes that fill a rectangle share. */
export abstract class FilledBox extends Node2D {
  static {
    declareBuiltIn(this, {
      width: NOT_NEGATIVE,
      height: NOT_NEGATIVE,
      size: { kind: 'vector', min: 0, stored: false },
      pivot: 'vector',
      blendMode: { kind: 'string', choices: BLEND_MODES },
    })
  }

  #width: number | null = null
  #height: number | null = null
  #pivot = Vector2.ZERO
  #blend = 0

  /** In pixels, from 0. Default: the texture's, or 0 with none. */
  get width(): number {
    return this.#width ?? this[NATURAL_SIZE]().x
  }
  set width(width: number) {
    if (width === this.#width) return
    requestRedraw(this[RECORD])
    this.#width = checkProperty(this, 'width', width)
  }

  /** In pixels, from 0. Default: the texture's, or 0 with none. */
  get height(): number {
    return this.#height ?? this[NATURAL_SIZE]().y
  }
  set height(height: number) {
    if (height === this.#height) return
    requestRedraw(this[RECORD])
    this.#height = checkProperty(this, 'height', height)
  }

  /** `width` and `height`. */
  get size(): Vector2 {
    return new Vector2(this.width, this.height)
  }
  set size(size: Vector2Like) {
    const { x, y } = checkProperty(this, 'size', size)
    this.width = x
    this.height = y
  }

  /** The point of the rectangle that is at the node's origin, as a fraction of its size. Default (0, 0): top left. */
  get pivot(): Vector2 {
    return this.#pivot
  }
  set pivot(pivot: Vector2Like) {
    requestRedraw(this[RECORD])
    this.#pivot = checkVector('pivot', pivot)
  }

  /** How the colours combine with what is behind them. Default `'normal'`. */
  get blendMode(): BlendMode {
    return BLEND_MODES[this.#blend]
  }
  set blendMode(mode: BlendMode) {
    requestRedraw(this[RECORD])
    this.#blend = blendIndex(mode)
  }

  /** The rectangle in the node's own space. */
  getRect(): Rect2 {
    const { width, height } = this
    return new Rect2(0 - width * this.#pivot.x, 0 - height * this.#pivot.y, width, height)
  }

  [NATURAL_SIZE](): Vector2 {
    return Vector2.ZERO
  }

  abstract [FILL_BOX](slot: number, x: number, y: number, width: number, height: number, blend: number): void

  override [ON_REDRAW](): void {
    const { width, height } = this
    this[FILL_BOX](this[SLOT], -width * this.#pivot.x, -height * this.#pivot.y, width, height, this.#blend)
  }
}
