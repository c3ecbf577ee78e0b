import { checkFunction } from '../../core/checks.ts'
import { Rect2 } from '../../core/math/index.ts'
import type { TextureFrame } from '../../resources/textures/texture-frame.ts'
import { checkTexture, FRAME, Texture } from '../../resources/textures/texture.ts'

const turned = /* @__PURE__ */ new WeakMap<TextureFrame, TextureFrame>()

/** The same texels, a quarter turn round: clockwise if they lie turned on their page, and otherwise anticlockwise. */
export function quarterTurned(frame: TextureFrame): TextureFrame {
  let result = turned.get(frame)
  if (result) return result
  const { width, height, content, rotated } = frame
  const [x, y] = rotated ? [height - content.bottom, content.x] : [content.y, width - content.right]
  const turnedContent = new Rect2(x, y, content.height, content.width)
  result = { ...frame, rotated: !rotated, width: height, height: width, content: turnedContent }
  turned.set(frame, result)
  return result
}

/**
 * A texture that shows what this one does, and stays usable after its asset is unloaded. Throws `ASSET_NOT_LOADED` if it
 * has not loaded. Draw with it, but keep the original in a property, since a scene file can name only that.
 */
export function holdTexture(texture: Texture): Texture {
  const frame = checkTexture('texture', texture)[FRAME]()
  return new Texture(() => frame)
}

/** A texture that shows what this one does, and runs `check` at each use: for what cannot be checked before it loads. */
export function checkedTexture(texture: Texture, check: () => void): Texture {
  checkTexture('texture', texture)
  checkFunction('check', check)
  return new Texture(() => {
    check()
    return texture[FRAME]()
  })
}
