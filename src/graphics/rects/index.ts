export { ColorRect } from './color-rect.ts'
export type { Sides, SidesLike } from './sides.ts'
export { NineSliceSprite2D } from './nine-slice-sprite2d.ts'
export { TilingSprite2D } from './tiling-sprite2d.ts'
