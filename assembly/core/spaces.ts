// What scripts ask of global space, many times a frame. Each call climbs the ancestors, so that its answer is current
// whoever last wrote their rows. None allocates, and a vector is returned in `point`.
import { ITEM, TOP_LEVEL } from '../abi'
import * as columns from './columns'
import { matrix, point } from './exchange'
import { bases, canvasParent, computeGlobal, directions, findBasis, findDirections, onlyMoves } from './transform'
import { tame } from './trig'

/** Two to the power of -1024. A determinant must exceed it, or its reciprocal overflows. */
const VANISHING = 5.562684646268003e-309

/** The origin of `computeGlobal`, to which the item's own rotation and scale make no difference. */
export function computeGlobalPosition(item: i32): void {
  const position = columns.position
  let x = position[item * 2]
  let y = position[item * 2 + 1]
  const parent = columns.parent
  const drawFlags = columns.drawFlags
  // This is `canvasParent`, with each row of flags read once.
  let flags = drawFlags[item]
  for (let slot = parent[item]; !(flags & TOP_LEVEL); slot = parent[slot]) {
    flags = drawFlags[slot]
    if (!(flags & ITEM)) break
    if (!inline.always(onlyMoves(slot))) {
      const at = inline.always(findBasis(slot))
      const turnedX = bases[at] * x + bases[at + 2] * y
      y = bases[at + 1] * x + bases[at + 3] * y
      x = turnedX
    }
    x += position[slot * 2]
    y += position[slot * 2 + 1]
  }
  point[0] = x + 0.0
  point[1] = y + 0.0
}

/**
 * What an item's ancestors add to its rotation. NaN if angles do not simply add up there: the item's x axis is flipped
 * or flat, or an ancestor mirrors, stretches or skews.
 */
export function inheritedRotation(item: i32): f64 {
  const pose = columns.pose
  if (pose[item * 4 + 2] <= 0.0) return NaN
  let sum = 0.0
  for (let slot = inline.always(canvasParent(item)); slot !== 0; slot = inline.always(canvasParent(slot))) {
    const scale = pose[slot * 4 + 2]
    if (scale <= 0.0 || scale !== pose[slot * 4 + 3] || pose[slot * 4 + 1] !== 0.0) return NaN
    sum += tame(pose[slot * 4])
  }
  return sum
}

/** Leaves the space that an item's position is in in `matrix`. Returns its determinant, or 0 if it has no inverse. */
function computeParentSpace(item: i32): f64 {
  computeGlobal(inline.always(canvasParent(item)))
  const determinant = matrix[0] * matrix[3] - matrix[1] * matrix[2]
  return Math.abs(determinant) > VANISHING ? determinant : 0.0
}

// These two round as `Transform2D` does, and return false where it would throw.

/** The position that would put an item at a global point. */
export function computePositionAt(item: i32, globalX: f64, globalY: f64): bool {
  const determinant = computeParentSpace(item)
  const x = globalX - matrix[4]
  const y = globalY - matrix[5]
  point[0] = (matrix[3] * x - matrix[2] * y) / determinant + 0.0
  point[1] = (matrix[0] * y - matrix[1] * x) / determinant + 0.0
  return determinant !== 0.0
}

/** A vector whose angle is the rotation that would give an item's x axis a global angle. */
export function computeHeadingAt(item: i32, globalAngle: f64): bool {
  const determinant = computeParentSpace(item)
  findDirections(globalAngle, globalAngle)
  const sign = columns.pose[item * 4 + 2] < 0.0 ? -1.0 : 1.0
  const x = directions[0] * sign
  const y = directions[1] * sign
  point[0] = (matrix[3] / determinant + 0.0) * x + (0.0 - matrix[2] / determinant) * y
  point[1] = (0.0 - matrix[1] / determinant) * x + (matrix[0] / determinant + 0.0) * y
  return determinant !== 0.0
}
