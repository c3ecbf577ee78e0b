export { Parallax2D, type RepeatAxes } from './parallax2d.ts'
