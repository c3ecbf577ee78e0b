import { Rect2 } from '../../core/math/index.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { checkProperty } from '../../core/properties/values.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { ON_DRAW } from '../../graphics/custom-nodes/hooks.ts'
import { NO_TINT } from '../../graphics/draw-lists/quads.ts'
import { loadedFrame } from '../../resources/textures/loaded-frame.ts'
import { cropFrame, type TextureFrame } from '../../resources/textures/texture-frame.ts'
import type { Texture } from '../../resources/textures/texture.ts'
import type { Pair } from '../layout/axes.ts'
import { BOX, MEASURE } from '../symbols.ts'
import type { QuadBuilder } from '../theme/quad-builder.ts'
import { Control } from './control.ts'

const STRETCH_MODES = [
  'scale',
  'keep',
  'keepCentered',
  'keepAspect',
  'keepAspectCentered',
  'keepAspectCovered',
] as const

/** How a texture lies in a rectangle: stretched over it, at its own size, as large as fits, or cut to cover it. */
export type StretchMode = (typeof STRETCH_MODES)[number]

/** A picture that takes part in layout. It passes pointers on. */
export class TextureRect extends Control {
  static {
    declareBuiltIn(this, {
      texture: 'resource',
      stretchMode: { kind: 'string', choices: STRETCH_MODES },
      ignoreTextureSize: 'boolean',
    })
  }

  #texture: Texture | null = null
  #frame: TextureFrame | null = null
  #stretchMode: StretchMode = 'scale'
  #ignoreTextureSize = false

  constructor(options?: Options<TextureRect>) {
    super({ mouseFilter: 'pass' })
    applyOptions<TextureRect>(this, options)
  }

  /** What to draw. It must have been loaded. Default null: nothing. */
  get texture(): Texture | null {
    return this.#texture
  }
  set texture(texture: Texture | null) {
    this.#frame = loadedFrame('texture', texture, this)
    this.#texture = texture
    this[BOX].remeasure()
  }

  /** Default `'scale'`. */
  get stretchMode(): StretchMode {
    return this.#stretchMode
  }
  set stretchMode(mode: StretchMode) {
    this.#stretchMode = checkProperty(this, 'stretchMode', mode)
    this[BOX].redraw()
  }

  /** Whether the control may be smaller than its texture. Default false. */
  get ignoreTextureSize(): boolean {
    return this.#ignoreTextureSize
  }
  set ignoreTextureSize(on: boolean) {
    this.#ignoreTextureSize = on
    this[BOX].remeasure()
  }

  override [MEASURE](): Pair {
    return this.#frame && !this.#ignoreTextureSize ? [this.#frame.width, this.#frame.height] : [0, 0]
  }

  override [ON_DRAW](quads: QuadBuilder, { width, height }: Rect2): void {
    const frame = this.#frame
    if (!frame || width * height * frame.width * frame.height === 0) return
    const mode = this.#stretchMode
    const [scaleX, scaleY] = [width / frame.width, height / frame.height]
    if (mode === 'scale') return quads.quad(frame, 0, 0, width, height, NO_TINT)
    if (mode === 'keepAspectCovered') {
      const [across, down] = [width, height].map((length) => length / Math.max(scaleX, scaleY))
      const part = cropFrame(frame, new Rect2((frame.width - across) / 2, (frame.height - down) / 2, across, down))
      return quads.quad(part, 0, 0, width, height, NO_TINT)
    }
    const scale = mode.startsWith('keepAspect') ? Math.min(scaleX, scaleY) : 1
    const share = mode.endsWith('Centered') ? 0.5 : 0
    const [across, down] = [frame.width * scale, frame.height * scale]
    quads.quad(frame, (width - across) * share, (height - down) * share, across, down, NO_TINT)
  }
}
