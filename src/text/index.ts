export { bitmapFont, type BitmapFontOptions } from './bitmap-font.ts'
export type { Font } from './font.ts'
export { type FontLike, Label, type TextAlign } from './label.ts'
export { webFont } from './web-font.ts'
