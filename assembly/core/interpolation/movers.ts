// Finds the nodes that start to move in a step. Setters keep no old values, so that `process` pays nothing for this:
// the transform before the step is recovered from the world rows, which propagation has not yet replaced.
import { BLOCK_SHIFT, MOVED, TURNED } from '../../abi'
import { F64, newF64, nextMarked } from '../../target'
import { axes, dirty, dirtyBlocks, itemParent, origin, pose, position, treeOf } from '../columns'
import { basis, computeBasis } from '../transform'
import { cos, sin } from '../trig'
import { MOVE, moves, SCALE, SKEW, startTrack, steppingTree, trackOf, TURN, turning, turns } from './tracks'

const ANGLE_TOLERANCE = 1e-10
/** The error doubles until it is past a quarter turn, and then falls cubically. */
const MOST_ANGLE_ROUNDS = 40

const inverse: F64 = newF64(4)

/** Call during a step, before each propagation and at its end. */
export function trackNewMovers(): void {
  if (steppingTree === 0) return
  for (let block = nextMarked(dirtyBlocks, 0); block >= 0; block = nextMarked(dirtyBlocks, block + 1)) {
    for (let slot = block << BLOCK_SHIFT, end = slot + (1 << BLOCK_SHIFT); slot < end; slot++) {
      const marks = dirty[slot]
      if (!(marks & MOVED)) continue
      let track = trackOf(slot)
      if ((track >= 0 && !(marks & TURNED)) || treeOf[slot] !== steppingTree) continue
      if (track < 0) track = recoverPosition(slot)
      if (track >= 0 && marks & TURNED && turning.data[track] === 0) recoverPose(slot, track)
    }
  }
}

/** Writes the inverse of the axes of a node's parent. A flattened one has none, and nothing was seen under it. */
function invertParent(slot: i32): bool {
  const at = itemParent[slot] * 4
  const factor = 1.0 / (axes[at] * axes[at + 3] - axes[at + 1] * axes[at + 2])
  inverse[0] = axes[at + 3] * factor
  inverse[1] = -axes[at + 1] * factor
  inverse[2] = -axes[at + 2] * factor
  inverse[3] = axes[at] * factor
  return Math.abs(inverse[0] + inverse[1] + inverse[2] + inverse[3]) < Infinity
}

/** Returns the node's new track, or -1. */
function recoverPosition(slot: i32): i32 {
  const track = startTrack(slot)
  if (track < 0) return track
  invertParent(slot)
  const gapX = origin[slot * 2] - origin[itemParent[slot] * 2]
  const gapY = origin[slot * 2 + 1] - origin[itemParent[slot] * 2 + 1]
  const x = inverse[0] * gapX + inverse[2] * gapY
  const y = inverse[1] * gapX + inverse[3] * gapY
  const isKnown = Math.abs(x + y) < Infinity
  moves[track * MOVE] = isKnown ? x : position[slot * 2]
  moves[track * MOVE + 1] = isKnown ? y : position[slot * 2 + 1]
  return track
}

function recoverPose(slot: i32, track: i32): void {
  const at = track * TURN
  turning.data[track] = 1
  for (let i = 0; i < 4; i++) turns[at + i] = pose[slot * 4 + i]
  if (!invertParent(slot)) return
  const xx = inverse[0] * axes[slot * 4] + inverse[2] * axes[slot * 4 + 1]
  const xy = inverse[1] * axes[slot * 4] + inverse[3] * axes[slot * 4 + 1]
  const yx = inverse[0] * axes[slot * 4 + 2] + inverse[2] * axes[slot * 4 + 3]
  const yy = inverse[1] * axes[slot * 4 + 2] + inverse[3] * axes[slot * 4 + 3]
  computeBasis(slot)
  // A node that has been mirrored takes its new pose at once.
  if (!((xx * yy - xy * yx) * (basis[0] * basis[3] - basis[1] * basis[2]) >= 0.0)) return
  const rotation = recoverAxis(at + SCALE, xx, xy, turns[at])
  turns[at + SKEW] = recoverAxis(at + SCALE + 1, yy, -yx, rotation + turns[at + SKEW]) - rotation
  turns[at] = rotation
}

/** Gives a scale in `turns` the length of an axis, keeping its sign. Returns the axis's angle, found from a guess. */
function recoverAxis(scale: i32, x: f64, y: f64, angle: f64): f64 {
  const length = Math.sqrt(x * x + y * y) * (turns[scale] < 0.0 ? -1.0 : 1.0)
  turns[scale] = length
  for (let round = 0; round < MOST_ANGLE_ROUNDS; round++) {
    const error = (y * cos(angle) - x * sin(angle)) / length
    if (!(Math.abs(error) > ANGLE_TOLERANCE)) break
    angle += error
  }
  return angle
}
