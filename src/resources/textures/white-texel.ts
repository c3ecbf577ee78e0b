import { paintedImage } from './painted-image.ts'
import { type TextureFrame, wholePage } from './texture-frame.ts'
import { TexturePage } from './texture-page.ts'

let frame: TextureFrame | undefined

/** One white texel, shared by all that draws a plain colour. It lasts as long as the realm. */
export function whiteTexel(): TextureFrame {
  if (frame) return frame
  const image = paintedImage(1, 1, (pixels) => pixels.fill(255))
  return (frame = wholePage(new TexturePage(image, 'nearest')))
}
