import type { WebGLRenderer } from 'pixi.js'
import type { RenderContext } from '../../graphics/draw-lists/render-context.ts'
import type { DrawEncoder } from './draw-encoder.ts'
import type { GpuTextures } from './gpu-textures.ts'
import type { Surface } from './surface.ts'

/** What the renderer lends to its own parts. A restored context replaces `textures` and `encoder`, so keep neither. */
export interface GlRenderContext extends RenderContext {
  readonly pixi: WebGLRenderer
  readonly textures: GpuTextures
  readonly encoder: DrawEncoder
  /** The bound target. */
  readonly surface: Surface
}
