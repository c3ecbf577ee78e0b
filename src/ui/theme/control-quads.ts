import type { ColorLike, Rect2 } from '../../core/math/index.ts'
import type { Texture } from '../../resources/textures/texture.ts'
import type { StyleBox } from './style-box.ts'

/** What a control's `ON_DRAW` draws with, back to front, in the control's own space. It starts empty each time. */
export interface ControlQuads {
  /** Fills a rectangle. `radius` rounds its corners, in pixels. Default 0. */
  fill(area: Rect2, color: ColorLike, radius?: number): void
  /** Draws a style box, such as one of the theme's. */
  box(area: Rect2, style: StyleBox): void
  /** Stretches a loaded texture over a rectangle. `color` multiplies its colours. Default white. */
  image(area: Rect2, texture: Texture, color?: ColorLike): void
}
