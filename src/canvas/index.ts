export { CanvasLayer } from './canvas-layer.ts'
export type { BlendMode } from './quads.ts'
export { Texture, type TextureOptions } from './texture.ts'
export type { ImageLike, TextureFilter } from './texture-page.ts'
