import type { TextureFrame } from './texture-frame.ts'
import { checkTexture, FRAME, type Texture } from './texture.ts'

/** Checks a texture that a node is given. The node holds the frame, and so draws on after the asset is unloaded. */
export function loadedFrame(what: string, texture: Texture | null): TextureFrame | null {
  return texture === null ? null : checkTexture(what, texture)[FRAME]()
}
