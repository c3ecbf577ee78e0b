import { Rect2, type Vector2 } from '../../core/math/index.ts'
import type { TexturePage } from './texture-page.ts'

/** Where a picture is on a page, and how large it is in the game. */
export interface TextureFrame {
  readonly page: TexturePage
  /** The whole texels that it covers, as they lie on the page. */
  readonly texels: Rect2
  /** Whether it lies a quarter turn clockwise there. */
  readonly rotated: boolean
  /** The picture's size in pixels, with any margin that was trimmed off. */
  readonly width: number
  readonly height: number
  /** The part of that size that the texels fill. */
  readonly content: Rect2
  /** The pivot that the picture's file gives, as a fraction of its size. */
  readonly pivot: Vector2 | null
}

/** A whole page, at `resolution` texels to the pixel. */
export function wholePage(page: TexturePage, resolution = 1): TextureFrame {
  const texels = new Rect2(0, 0, page.image.width, page.image.height)
  const content = new Rect2(0, 0, texels.width / resolution, texels.height / resolution)
  return { page, texels, rotated: false, width: content.width, height: content.height, content, pivot: null }
}

/** The part of a frame inside `region`, which is in the frame's pixels. Its edges snap to whole texels. */
export function cropFrame(frame: TextureFrame, region: Rect2): TextureFrame {
  const { page, texels, rotated, content } = frame
  const kept = content.intersection(region)
  const [uprightWidth, uprightHeight] = rotated ? [texels.height, texels.width] : [texels.width, texels.height]
  const column = (x: number): number => Math.round(((x - content.x) * uprightWidth) / content.width)
  const row = (y: number): number => Math.round(((y - content.y) * uprightHeight) / content.height)
  const [left, top] = [column(kept.x), row(kept.y)]
  const [width, height] = [column(kept.right) - left, row(kept.bottom) - top]
  const isEmpty = !(width > 0 && height > 0)
  return {
    page,
    texels: rotated
      ? new Rect2(texels.x + uprightHeight - top - height, texels.y + left, height, width)
      : new Rect2(texels.x + left, texels.y + top, width, height),
    rotated,
    width: region.width,
    height: region.height,
    content: isEmpty ? new Rect2() : new Rect2(kept.x - region.x, kept.y - region.y, kept.width, kept.height),
    pivot: null,
  }
}

/** One cell of a frame that is cut into equal cells, counted along the rows. */
export function gridCell(frame: TextureFrame, columns: number, rows: number, index: number): TextureFrame {
  const width = frame.width / columns
  const height = frame.height / rows
  return cropFrame(frame, new Rect2((index % columns) * width, Math.floor(index / columns) * height, width, height))
}
