// Local transforms to world transforms. No local matrix is stored: a sine costs less than fetching one.
import { ITEM, TOP_LEVEL } from '../abi'
import { bit, composeAxes, composeOrigin, cosAndSin, F64, I32, newF64, newI32 } from '../target'
import { CHUNK, NEW_AXES, NEW_QUADS, SLOT_SHIFT } from './changes'
import * as columns from './columns'
import { matrix } from './exchange'
import { cos, LARGEST_EXACT_ANGLE, sin, tame } from './trig'

const chunkSwung: I32 = newI32(CHUNK)
// Two for each node of a chunk, as one with a skew has two angles.
const chunkAngles: F64 = newF64(CHUNK * 2)
const chunkDirections: F64 = newF64(CHUNK * 4)

/** The result of `computeBasis`: a, b, c, d. */
export const basis: F64 = newF64(4)

export function resetTransform(slot: i32): void {
  columns.position[slot * 2] = 0.0
  columns.position[slot * 2 + 1] = 0.0
  columns.pose[slot * 4] = 0.0
  columns.pose[slot * 4 + 1] = 0.0
  columns.pose[slot * 4 + 2] = 1.0
  columns.pose[slot * 4 + 3] = 1.0
  if (slot !== 0) return
  columns.axes[0] = 1.0
  columns.axes[3] = 1.0
}

/** The item whose transform, z and colour this one inherits, or 0 for a canvas root or a plain node. */
export function canvasParent(slot: i32): i32 {
  const above = columns.parent[slot]
  return (columns.drawFlags[slot] & (ITEM | TOP_LEVEL)) === ITEM && columns.drawFlags[above] & ITEM ? above : 0
}

/** Refreshes `axes`, and forgets `extent`, where a chunk of changes calls for it. A plain node gets the identity. */
export function refreshAxes(entries: I32, start: i32, end: i32): void {
  const swung = chunkSwung
  const extent = columns.extent
  let count = 0
  // With no branch on the marks, since turning and still nodes come in any order.
  for (let i = start; i < end; i++) {
    const entry = entries[i]
    swung[count] = entry >> SLOT_SHIFT
    count += bit((entry & NEW_AXES) !== 0)
    if (entry & NEW_QUADS) extent[(entry >> SLOT_SHIFT) * 2] = columns.UNMEASURED
  }
  if (count > 0) composeAllAxes(swung, count)
}

/** Call after `refreshAxes`. */
export function refreshOrigins(entries: I32, start: i32, end: i32): void {
  const itemParent = columns.itemParent
  const position = columns.position
  const origin = columns.origin
  const axes = columns.axes
  for (let i = start; i < end; i++) {
    const slot = entries[i] >> SLOT_SHIFT
    inline.always(composeOrigin(origin, axes, itemParent[slot], position, slot))
  }
}

function composeAllAxes(slots: I32, count: i32): void {
  const itemParent = columns.itemParent
  const pose = columns.pose
  const axes = columns.axes
  const extent = columns.extent
  const angles = chunkAngles
  const directions = chunkDirections
  // The angles are packed first, so that SIMD can take them. The x axes' come first, and then those of skewed y axes.
  let end = count
  let isWild = 0
  for (let i = 0; i < count; i++) {
    const slot = slots[i]
    const rotation = pose[slot * 4]
    angles[i] = rotation
    isWild |= bit(Math.abs(rotation) > LARGEST_EXACT_ANGLE)
    if (pose[slot * 4 + 1] !== 0.0) angles[end++] = rotation + pose[slot * 4 + 1]
  }
  if (isWild !== 0 || end > count) for (let i = 0; i < end; i++) angles[i] = tame(angles[i])
  cosAndSin(angles, directions, end)
  for (let i = 0, skewed = count; i < count; i++) {
    const slot = slots[i]
    const y = skewed < end && pose[slot * 4 + 1] !== 0.0 ? skewed++ : i
    inline.always(composeAxes(axes, itemParent[slot], pose, slot, directions, i, y))
    extent[slot * 2] = columns.UNMEASURED
  }
}

/** Writes one node's rotation, skew and scale to `basis`. */
export function computeBasis(slot: i32): void {
  const pose = columns.pose
  const rotation = pose[slot * 4]
  const skew = pose[slot * 4 + 1]
  const cosine = rotation === 0.0 ? 1.0 : cos(rotation)
  const sine = rotation === 0.0 ? 0.0 : sin(rotation)
  basis[0] = cosine * pose[slot * 4 + 2]
  basis[1] = sine * pose[slot * 4 + 2]
  basis[2] = -(skew === 0.0 ? sine : sin(rotation + skew)) * pose[slot * 4 + 3]
  basis[3] = (skew === 0.0 ? cosine : cos(rotation + skew)) * pose[slot * 4 + 3]
}

/** Writes an item's current global transform to `matrix`. Costs the item's depth. */
export function computeGlobal(item: i32): void {
  let a = 1.0
  let b = 0.0
  let c = 0.0
  let d = 1.0
  let x = 0.0
  let y = 0.0
  for (let slot = item; slot !== 0; slot = canvasParent(slot)) {
    computeBasis(slot)
    const nextA = basis[0] * a + basis[2] * b
    const nextC = basis[0] * c + basis[2] * d
    const nextX = basis[0] * x + basis[2] * y + columns.position[slot * 2]
    b = basis[1] * a + basis[3] * b
    d = basis[1] * c + basis[3] * d
    y = basis[1] * x + basis[3] * y + columns.position[slot * 2 + 1]
    a = nextA
    c = nextC
    x = nextX
  }
  matrix[0] = a
  matrix[1] = b
  matrix[2] = c
  matrix[3] = d
  matrix[4] = x
  matrix[5] = y
}
