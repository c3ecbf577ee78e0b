// Finds the nodes that start to move in a step. Setters keep no old values, so that `process` pays nothing for this:
// the transform before the step is recovered from the world rows, which propagation has not yet replaced.
import { BLOCK_SHIFT, MOVED, TURNED } from '../abi'
import { axes, dirty, dirtyBlocks, itemParent, origin, pose, position, treeOf } from '../columns'
import { copyLocal, nextMarked } from '../target'
import { basis, computeBasis } from '../transform'
import { cos, sin } from '../trig'
import { POSE, SCALE, SKEW, startTrack, steppingTree, trackOf, tracks } from './tracks'

const ANGLE_TOLERANCE = 1e-10
/** The error doubles until it is past a quarter turn, and then falls cubically. */
const MOST_ANGLE_ROUNDS = 40

/** Call during a step, before each propagation and at its end. */
export function trackNewMovers(): void {
  if (steppingTree === 0) return
  for (let block = nextMarked(dirtyBlocks, 0); block >= 0; block = nextMarked(dirtyBlocks, block + 1)) {
    for (let slot = block << BLOCK_SHIFT, end = slot + (1 << BLOCK_SHIFT); slot < end; slot++) {
      if (dirty[slot] & MOVED && trackOf(slot) < 0 && treeOf[slot] === steppingTree) recover(slot)
    }
  }
}

function recover(slot: i32): void {
  const at = startTrack(slot)
  if (at < 0) return
  copyLocal(tracks, at, position, pose, slot)

  // The inverse of the parent's axes. Under a flattened parent there is none, and nothing was seen before.
  const above = itemParent[slot]
  const factor = 1.0 / (axes[above * 4] * axes[above * 4 + 3] - axes[above * 4 + 1] * axes[above * 4 + 2])
  const a = axes[above * 4 + 3] * factor
  const b = -axes[above * 4 + 1] * factor
  const c = -axes[above * 4 + 2] * factor
  const d = axes[above * 4] * factor
  const x = origin[slot * 2] - origin[above * 2]
  const y = origin[slot * 2 + 1] - origin[above * 2 + 1]
  if (!(Math.abs(a * x + c * y + b * x + d * y) < Infinity)) return
  tracks[at] = a * x + c * y
  tracks[at + 1] = b * x + d * y
  if (!(dirty[slot] & TURNED)) return

  const xx = a * axes[slot * 4] + c * axes[slot * 4 + 1]
  const xy = b * axes[slot * 4] + d * axes[slot * 4 + 1]
  const yx = a * axes[slot * 4 + 2] + c * axes[slot * 4 + 3]
  const yy = b * axes[slot * 4 + 2] + d * axes[slot * 4 + 3]
  computeBasis(slot)
  // A node that has been mirrored takes its new pose at once.
  if (!((xx * yy - xy * yx) * (basis[0] * basis[3] - basis[1] * basis[2]) >= 0.0)) return
  const rotation = recoverAxis(at + SCALE, xx, xy, tracks[at + POSE])
  tracks[at + SKEW] = recoverAxis(at + SCALE + 1, yy, -yx, rotation + tracks[at + SKEW]) - rotation
  tracks[at + POSE] = rotation
}

/** Gives a scale in `tracks` the length of an axis, keeping its sign. Returns the axis's angle, found from a guess. */
function recoverAxis(scale: i32, x: f64, y: f64, angle: f64): f64 {
  const length = Math.sqrt(x * x + y * y) * (tracks[scale] < 0.0 ? -1.0 : 1.0)
  tracks[scale] = length
  for (let round = 0; round < MOST_ANGLE_ROUNDS; round++) {
    const error = (y * cos(angle) - x * sin(angle)) / length
    if (!(Math.abs(error) > ANGLE_TOLERANCE)) break
    angle += error
  }
  return angle
}
