import { ITEM, TOP_LEVEL, TURNED } from './abi'
import { basis, dirty, look, parent, pose, position, world } from './columns'
import { matrix } from './exchange'
import { F64, newF64, toInt } from './target'
import { cos, cosNearZero, quarterTurns, remainder, sin, sinNearZero, tame } from './trig'

/** The sine of 0 to 4 quarter turns. Looking the quadrant up spares a branch that no predictor could learn. */
const QUARTER_SINES: F64 = newF64(5)
QUARTER_SINES[1] = 1.0
QUARTER_SINES[3] = -1.0

function writeIdentity(column: F64, at: i32): void {
  column[at] = 1.0
  column[at + 1] = 0.0
  column[at + 2] = 0.0
  column[at + 3] = 1.0
}

export function resetTransform(slot: i32): void {
  position[slot * 2] = 0.0
  position[slot * 2 + 1] = 0.0
  pose[slot * 4] = 0.0
  pose[slot * 4 + 1] = 0.0
  pose[slot * 4 + 2] = 1.0
  pose[slot * 4 + 3] = 1.0
  writeIdentity(basis, slot * 4)
  if (slot === 0) writeIdentity(world, 0)
}

/** The item whose transform, z and colour this one inherits, or 0 if this is a canvas root. */
export function canvasParent(slot: i32): i32 {
  const above = parent[slot]
  return look[slot] & TOP_LEVEL || !(look[above] & ITEM) ? 0 : above
}

export function refreshBasis(slot: i32): void {
  const at = slot * 4
  const rotation = tame(pose[at])
  const turns = quarterTurns(rotation)
  const rest = remainder(rotation, turns)
  const restSine = sinNearZero(rest)
  const restCosine = cosNearZero(rest)
  const quadrant = toInt(turns) & 3
  const turnSine = QUARTER_SINES[quadrant]
  const turnCosine = QUARTER_SINES[quadrant + 1]
  const sine = restSine * turnCosine + restCosine * turnSine
  const cosine = restCosine * turnCosine - restSine * turnSine
  const skew = pose[at + 1]
  basis[at] = cosine * pose[at + 2]
  basis[at + 1] = sine * pose[at + 2]
  basis[at + 2] = (0.0 - (skew === 0.0 ? sine : sin(rotation + skew))) * pose[at + 3]
  basis[at + 3] = (skew === 0.0 ? cosine : cos(rotation + skew)) * pose[at + 3]
}

/** Writes an item's current global transform, or the identity for slot 0, to `matrix`. Costs the item's depth. */
export function computeGlobal(item: i32): void {
  let a = 1.0
  let b = 0.0
  let c = 0.0
  let d = 1.0
  let x = 0.0
  let y = 0.0
  for (let slot = item; slot !== 0; slot = canvasParent(slot)) {
    if (dirty[slot] & TURNED) {
      refreshBasis(slot)
      dirty[slot] &= ~TURNED
    }
    const localA = basis[slot * 4]
    const localB = basis[slot * 4 + 1]
    const localC = basis[slot * 4 + 2]
    const localD = basis[slot * 4 + 3]
    const nextA = localA * a + localC * b
    const nextC = localA * c + localC * d
    const nextX = localA * x + localC * y + position[slot * 2]
    b = localB * a + localD * b
    d = localB * c + localD * d
    y = localB * x + localD * y + position[slot * 2 + 1]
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
