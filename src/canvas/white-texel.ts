import { type TextureFrame, wholePage } from './texture-frame.ts'
import { TexturePage } from './texture-page.ts'

let frame: TextureFrame | undefined

/** One white texel, shared by all that draws a plain colour. It lasts as long as the realm. */
export function whiteTexel(): TextureFrame {
  if (frame) return frame
  // Where there is no ImageData there is no GPU to upload to, and a size is enough.
  const pixels = new Uint8ClampedArray(4).fill(255)
  const image = typeof ImageData === 'undefined' ? { width: 1, height: 1 } : new ImageData(pixels, 1)
  return (frame = wholePage(new TexturePage(image, 'nearest')))
}
