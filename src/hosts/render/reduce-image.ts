import type { ImageLike } from '../../resources/textures/texture-page.ts'

/**
 * What to multiply a length by to bring it within a limit: 1, 1/2, 1/4... Halving keeps texel coordinates exact, and
 * mixes each texel into only one new one.
 */
export function scaleToFit(length: number, limit: number): number {
  let scale = 1
  while (length * scale > limit) scale /= 2
  return scale
}

/** A canvas that is marked for reading stays in main memory, and so outlives a loss of the GPU. */
export function memoryCanvas(width: number, height: number): OffscreenCanvasRenderingContext2D {
  return new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!
}

/** Draws an image at a scale. A last row or column that the image would not fill is left off. */
export function reduceImage(image: ImageLike, scaleX: number, scaleY: number, isSmooth: boolean): OffscreenCanvas {
  const [width, height] = [image.width * scaleX, image.height * scaleY]
  const reduced = memoryCanvas(Math.floor(width), Math.floor(height))
  reduced.imageSmoothingEnabled = isSmooth
  reduced.drawImage(drawable(image), 0, 0, width, height)
  return reduced.canvas
}

/** Of all that WebGL uploads, only raw pixels cannot be drawn on a canvas. */
function drawable(image: ImageLike): CanvasImageSource {
  if (!(image instanceof ImageData)) return image as CanvasImageSource
  const copy = memoryCanvas(image.width, image.height)
  copy.putImageData(image, 0, 0)
  return copy.canvas
}
