import { checkChoice, checkNumber, invalid } from '../../core/checks.ts'
import { checkPoints, checkVector } from '../../core/math/check-vector.ts'
import type { Vector2Like } from '../../core/math/index.ts'
import { POINTS, RECTANGLE, RING } from '../../generated/graphics/particles/abi.ts'

/** Where particles are born, evenly, around the node's origin. A ring with no `innerRadius` is a circle's edge. */
export type EmissionShape =
  | { readonly type: 'point' }
  | { readonly type: 'circle'; readonly radius: number }
  | { readonly type: 'ring'; readonly radius: number; readonly innerRadius?: number }
  | { readonly type: 'rectangle'; readonly size: Vector2Like }
  | { readonly type: 'points'; readonly points: readonly Vector2Like[] }

/** A frozen copy. */
export function checkEmissionShape(shape: EmissionShape): EmissionShape {
  checkChoice("An emission shape's type", shape?.type, ['point', 'circle', 'ring', 'rectangle', 'points'])
  if (shape.type === 'rectangle') return Object.freeze({ ...shape, size: checkVector('size', shape.size) })
  if (shape.type === 'points') {
    const points = checkPoints('an emission shape', shape.points)
    if (points.length === 0) throw invalid("The number of an emission shape's points", 'at least 1', 0)
    return Object.freeze({ ...shape, points })
  }
  if (shape.type !== 'point') checkNumber('radius', shape.radius, 0)
  if (shape.type === 'ring') checkNumber('innerRadius', shape.innerRadius ?? 0, 0, shape.radius)
  return Object.freeze({ ...shape })
}

/** The kernel's SHAPE, SHAPE_A and SHAPE_B. */
export function shapeNumbers(shape: EmissionShape): [number, number, number] {
  switch (shape.type) {
    case 'point':
      return [RECTANGLE, 0, 0]
    case 'circle':
      return [RING, 0, shape.radius]
    case 'ring':
      return [RING, shape.innerRadius ?? shape.radius, shape.radius]
    case 'rectangle':
      return [RECTANGLE, shape.size.x / 2, shape.size.y / 2]
    case 'points':
      return [POINTS, shape.points.length, 0]
  }
}
