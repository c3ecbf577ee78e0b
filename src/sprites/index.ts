export { Sprite2D } from './sprite2d.ts'
