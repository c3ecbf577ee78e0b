import type { Node } from '../../core/scene/nodes/node.ts'
import { RECORD } from '../../core/scene/nodes/symbols.ts'
import { inGameOf } from '../../core/scene/scripts/script-scope.ts'
import type { TextureFrame } from './texture-frame.ts'
import { checkTexture, FRAME, type Texture } from './texture.ts'

/** Checks a texture that a node is given. The node holds the frame, and so draws on after the asset is unloaded. */
export function loadedFrame(what: string, texture: Texture | null, node: Node): TextureFrame | null {
  return texture === null ? null : inGameOf(node[RECORD], checkTexture(what, texture)[FRAME])
}
