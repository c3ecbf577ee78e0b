export { Curve, type CurvePoint } from './curve.ts'
export { Curve2D, type Curve2DPoint } from './curve2d.ts'
export { Gradient, type GradientInterpolation, type GradientStop } from './gradient.ts'
export { Path2D, PathFollow2D } from './path2d.ts'
