import type { ImageLike } from './texture-page.ts'

/** An image whose pixels `paint` sets: four bytes each, row by row, with alpha not premultiplied. */
export function paintedImage(width: number, height: number, paint: (pixels: Uint8ClampedArray) => void): ImageLike {
  // Where there is no ImageData there is no GPU to upload to, and a size is enough.
  if (typeof ImageData === 'undefined') return { width, height }
  const image = new ImageData(width, height)
  paint(image.data)
  return image
}
