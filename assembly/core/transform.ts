// Local transforms to world transforms. Propagation stores no local matrix: a sine costs less than fetching one.
import { ITEM, TOP_LEVEL } from '../abi'
import { bit, composeAxes, composeOrigin, cosAndSin, F64, I32, newF64, newI32, rowsAreEqual } from '../target'
import { CHUNK, NEW_AXES, NEW_QUADS, SLOT_SHIFT } from './changes'
import * as columns from './columns'
import { matrix } from './exchange'
import { LARGEST_EXACT_ANGLE, tame } from './trig'

const chunkSwung: I32 = newI32(CHUNK)
// Two for each node of a chunk, as one with a skew has two angles.
const chunkAngles: F64 = newF64(CHUNK * 2)
const chunkDirections: F64 = newF64(CHUNK * 4)

/** The result of `computeBasis`: a, b, c, d. */
export const basis: F64 = newF64(4)

const twoAngles: F64 = newF64(2)
/** The result of `findDirections`: a cosine and a sine for each angle. */
export const directions: F64 = newF64(4)

const BASES = 256
const BASIS_ROW = 8
/**
 * The bases that were last asked for, since each child asks for its parent's again. Slots share the rows by their low
 * bits. A row holds a, b, c, d and then the pose that they came from, so it is never stale: it only fails to match.
 */
export const bases: F64 = newF64(BASES * BASIS_ROW)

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
  const found = chunkDirections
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
  cosAndSin(angles, found, end)
  for (let i = 0, skewed = count; i < count; i++) {
    const slot = slots[i]
    const y = skewed < end && pose[slot * 4 + 1] !== 0.0 ? skewed++ : i
    inline.always(composeAxes(axes, itemParent[slot], pose, slot, found, i, y))
    extent[slot * 2] = columns.UNMEASURED
  }
}

export function findDirections(first: f64, second: f64): void {
  twoAngles[0] = tame(first)
  twoAngles[1] = tame(second)
  cosAndSin(twoAngles, directions, 2)
}

function fillBasisRow(at: i32, slot: i32): void {
  const pose = columns.pose
  findDirections(pose[slot * 4], pose[slot * 4] + pose[slot * 4 + 1])
  // Adding zero turns -0 into 0, so that poses that compare equal give the same bits.
  bases[at] = directions[0] * pose[slot * 4 + 2] + 0.0
  bases[at + 1] = directions[1] * pose[slot * 4 + 2] + 0.0
  bases[at + 2] = -directions[3] * pose[slot * 4 + 3] + 0.0
  bases[at + 3] = directions[2] * pose[slot * 4 + 3] + 0.0
  for (let i = 0; i < 4; i++) bases[at + 4 + i] = pose[slot * 4 + i]
}

/** Where `bases` has one node's rotation, skew and scale, until the next call. */
export function findBasis(slot: i32): i32 {
  const at = (slot & (BASES - 1)) * BASIS_ROW
  if (!inline.always(rowsAreEqual(bases, (at >> 2) + 1, columns.pose, slot))) fillBasisRow(at, slot)
  return at
}

/** Writes one node's rotation, skew and scale to `basis`. */
export function computeBasis(slot: i32): void {
  const at = findBasis(slot)
  for (let i = 0; i < 4; i++) basis[i] = bases[at + i]
}

/** Whether a node has no rotation, skew or scale, as most parents have not. Row 0 keeps those defaults. */
export function onlyMoves(slot: i32): bool {
  return columns.pose[slot * 4] === 0.0 && inline.always(rowsAreEqual(columns.pose, slot, columns.pose, 0))
}

/** Writes an item's current global transform to `matrix`. Costs the item's depth. */
export function computeGlobal(item: i32): void {
  let a = 1.0
  let b = 0.0
  let c = 0.0
  let d = 1.0
  let x = 0.0
  let y = 0.0
  for (let slot = item; slot !== 0; slot = inline.always(canvasParent(slot))) {
    if (!inline.always(onlyMoves(slot))) {
      const at = inline.always(findBasis(slot))
      const rows = bases
      const nextA = rows[at] * a + rows[at + 2] * b
      const nextC = rows[at] * c + rows[at + 2] * d
      const nextX = rows[at] * x + rows[at + 2] * y
      b = rows[at + 1] * a + rows[at + 3] * b
      d = rows[at + 1] * c + rows[at + 3] * d
      y = rows[at + 1] * x + rows[at + 3] * y
      a = nextA
      c = nextC
      x = nextX
    }
    x += columns.position[slot * 2]
    y += columns.position[slot * 2 + 1]
  }
  matrix[0] = a
  matrix[1] = b
  matrix[2] = c
  matrix[3] = d
  matrix[4] = x
  matrix[5] = y
}
