export { Texture, type TextureOptions } from './texture.ts'
export type { ImageLike, TextureFilter } from './texture-page.ts'
