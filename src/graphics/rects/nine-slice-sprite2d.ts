import { declareBuiltIn } from '../../core/properties/table.ts'
import { requestRedraw } from '../../core/scene/nodes/node-events.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { RECORD } from '../../core/scene/nodes/symbols.ts'
import { FRAME } from '../../resources/textures/texture.ts'
import { NO_TINT, setQuadCount } from '../draw-lists/quads.ts'
import { FILL_BOX } from './filled-box.ts'
import { NINE_SLICE_QUADS, NineSlice } from './nine-slice.ts'
import { type Sides, type SidesLike, toSides } from './sides.ts'
import { TexturedBox } from './textured-box.ts'

/** Stretches a texture to any size while its corners keep theirs: for a panel, a button or a speech bubble. */
export class NineSliceSprite2D extends TexturedBox {
  static {
    declareBuiltIn(this, { borders: 'data' })
  }

  #borders = toSides('borders', 0)
  #slices: NineSlice | null = null

  constructor(options?: Omit<Options<NineSliceSprite2D>, 'borders'> & { borders?: SidesLike }) {
    super()
    applyOptions<NineSliceSprite2D>(this, options as Options<NineSliceSprite2D>)
  }

  /** The edges that do not stretch, in the texture's pixels. They shrink in a box too small for them. Default 0. */
  get borders(): Sides {
    return this.#borders
  }
  set borders(borders: SidesLike) {
    requestRedraw(this[RECORD])
    this.#borders = toSides('borders', borders, 0)
    this.#slices = null
  }

  [FILL_BOX](slot: number, x: number, y: number, width: number, height: number, blend: number): void {
    const frame = this[FRAME]
    setQuadCount(slot, frame ? NINE_SLICE_QUADS : 0)
    if (this.#slices?.frame !== frame) this.#slices = frame && new NineSlice(frame, this.#borders)
    this.#slices?.write(slot, 0, x, y, width, height, NO_TINT, blend)
  }
}
