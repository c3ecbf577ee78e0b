export { ParallaxBackground, ParallaxLayer } from './parallax-background.ts'
export { Parallax2D, type RepeatAxes } from './parallax2d.ts'
