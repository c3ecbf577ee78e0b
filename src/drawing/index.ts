export { ColorRect } from './color-rect.ts'
export { Marker2D } from './marker2d.ts'
export type { Borders, BordersLike } from './nine-slice.ts'
export { NineSliceSprite2D } from './nine-slice-sprite2d.ts'
