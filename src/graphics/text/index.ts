export { bitmapFont, type BitmapFontOptions } from './bitmap-font.ts'
export type { Font, FontLike } from './font.ts'
export { Label, type TextAlign } from './label.ts'
export { webFont } from './web-font.ts'
