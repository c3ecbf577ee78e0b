import { Vector2 } from '../../core/math/index.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { requestRedraw } from '../../core/scene/nodes/node-events.ts'
import { RECORD } from '../../core/scene/nodes/symbols.ts'
import { loadedFrame } from '../../resources/textures/loaded-frame.ts'
import type { TextureFrame } from '../../resources/textures/texture-frame.ts'
import { FRAME, type Texture } from '../../resources/textures/texture.ts'
import { FilledBox, NATURAL_SIZE } from './filled-box.ts'

/** What the nodes that fill a rectangle from a texture share. */
export abstract class TexturedBox extends FilledBox {
  static {
    declareBuiltIn(this, { texture: 'resource' })
  }

  #texture: Texture | null = null
  #size = Vector2.ZERO;
  /** The texture's frame. Holding it keeps its page alive. */
  [FRAME]: TextureFrame | null = null

  /** What to draw. It must have been loaded. Default null: nothing. */
  get texture(): Texture | null {
    return this.#texture
  }
  set texture(texture: Texture | null) {
    requestRedraw(this[RECORD])
    this[FRAME] = loadedFrame('texture', texture, this)
    this.#texture = texture
    this.#size = texture?.size ?? Vector2.ZERO
  }

  override [NATURAL_SIZE](): Vector2 {
    return this.#size
  }
}
