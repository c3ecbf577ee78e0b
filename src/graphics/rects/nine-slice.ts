import { Rect2 } from '../../core/math/index.ts'
import { cropFrame, type TextureFrame } from '../../resources/textures/texture-frame.ts'
import { writeQuad } from '../draw-lists/quads.ts'
import type { Sides } from './sides.ts'

export const NINE_SLICE_QUADS = 9

/** The place of one of the four cuts along a length. Borders that do not fit shrink in proportion. */
function cut(index: number, length: number, before: number, after: number): number {
  if (index % 3 === 0) return index === 0 ? 0 : length
  if (before + after > length) return (length * before) / (before + after)
  return index === 1 ? before : length - after
}

/** A frame cut in nine, so that it fills any box while its corners keep their size. */
export class NineSlice {
  readonly frame: TextureFrame
  readonly #borders: Sides
  readonly #pieces: TextureFrame[] = []

  constructor(frame: TextureFrame, borders: Sides) {
    this.frame = frame
    this.#borders = borders
    const xs = [0, 1, 2, 3].map((index) => cut(index, frame.width, borders.left, borders.right))
    const ys = [0, 1, 2, 3].map((index) => cut(index, frame.height, borders.top, borders.bottom))
    for (let row = 0; row < 3; row++) {
      for (let column = 0; column < 3; column++) {
        const [x, width] = spanOf(xs, column)
        const [y, height] = spanOf(ys, row)
        this.#pieces.push(cropFrame(frame, new Rect2(x, y, width, height)))
      }
    }
  }

  /** Writes `NINE_SLICE_QUADS` quads, from the node's quad `first` on. The other arguments are those of `writeQuad`. */
  write(
    slot: number,
    first: number,
    x: number,
    y: number,
    width: number,
    height: number,
    tint: number,
    blend: number,
  ): void {
    const { left, top, right, bottom } = this.#borders
    for (let index = 0; index < NINE_SLICE_QUADS; index++) {
      const column = index % 3
      const row = (index - column) / 3
      const pieceX = cut(column, width, left, right)
      const pieceY = cut(row, height, top, bottom)
      const pieceWidth = cut(column + 1, width, left, right) - pieceX
      const pieceHeight = cut(row + 1, height, top, bottom) - pieceY
      writeQuad(slot, first + index, this.#pieces[index], x + pieceX, y + pieceY, pieceWidth, pieceHeight, tint, blend)
    }
  }
}

/** The start and length of a piece. Borders that meet leave no middle, so the pixel where they meet is stretched. */
function spanOf(cuts: readonly number[], index: number): [start: number, length: number] {
  const length = cuts[index + 1] - cuts[index]
  return length > 0 ? [cuts[index], length] : [Math.max(0, Math.min(cuts[index], cuts[3] - 1)), 1]
}
