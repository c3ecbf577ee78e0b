// For a draw, local rows hold blended transforms just long enough to be propagated, so no script ever reads one.
import { MOVED, TURNED } from '../../abi'
import { F64 } from '../../target'
import * as columns from '../columns'
import { markDirty, treeOf } from '../columns'
import { canvasParent, computeGlobal } from '../transform'
import { MOVE, moves, SCALE, tracked, trackOf, TURN, turning, turns, undoMarks } from './tracks'

const FULL_TURN = 6.283185307179586

/** Whether any world row may hold a blend. */
let isBlended: bool = false

/**
 * Blends a pair of numbers of a transform, unless either has been set since the step. Their values from before the step
 * are at `at`, and those from after it at `after`. Returns whether they move.
 */
function blendPair(rows: F64, at: i32, after: i32, local: F64, start: i32, lag: f64, isAngle: bool): bool {
  const first = local[start]
  const second = local[start + 1]
  if (first !== rows[after] || second !== rows[after + 1]) {
    rows[at] = first
    rows[at + 1] = second
    rows[after] = first
    rows[after + 1] = second
  }
  const firstChange = isAngle ? shortWay(first - rows[at]) : first - rows[at]
  const secondChange = isAngle ? shortWay(second - rows[at + 1]) : second - rows[at + 1]
  local[start] = first - firstChange * lag
  local[start + 1] = second - secondChange * lag
  return firstChange !== 0.0 || secondChange !== 0.0
}

function shortWay(angle: f64): f64 {
  return angle - Math.floor(angle / FULL_TURN + 0.5) * FULL_TURN
}

/** Puts a node back by a part of its last step. Returns the marks that this calls for. */
function blendLocal(track: i32, lag: f64): i32 {
  const slot = tracked.data[track]
  const move = track * MOVE
  const marks = inline.always(blendPair(moves, move, move + 2, columns.position, slot * 2, lag, false)) ? MOVED : 0
  if (turning.data[track] === 0) return marks
  const at = track * TURN
  const pose = columns.pose
  // A mirrored node would shrink on its way through a scale of zero.
  const isMirrored = turns[at + SCALE] * pose[slot * 4 + 2] < 0.0 || turns[at + SCALE + 1] * pose[slot * 4 + 3] < 0.0
  const poseLag = isMirrored ? 0.0 : lag
  const swings = inline.always(blendPair(turns, at, at + 4, pose, slot * 4, poseLag, true))
  const grows = inline.always(blendPair(turns, at + SCALE, at + SCALE + 4, pose, slot * 4 + SCALE, poseLag, false))
  return swings || grows ? MOVED | TURNED : marks
}

function restoreLocal(track: i32): void {
  const slot = tracked.data[track]
  columns.position[slot * 2] = moves[track * MOVE + 2]
  columns.position[slot * 2 + 1] = moves[track * MOVE + 3]
  if (turning.data[track] !== 0) for (let i = 0; i < 4; i++) columns.pose[slot * 4 + i] = turns[track * TURN + 4 + i]
}

export function blendTree(tree: i32, lag: f64): void {
  for (let track = 0; track < tracked.length; track++) {
    const slot = tracked.data[track]
    if (treeOf[slot] !== tree) continue
    const marks = blendLocal(track, lag)
    markDirty(slot, marks | undoMarks.data[track])
    undoMarks.data[track] = marks
    isBlended = true
  }
}

export function restoreTree(tree: i32): void {
  for (let track = 0; track < tracked.length; track++) if (treeOf[tracked.data[track]] === tree) restoreLocal(track)
}

/** Has the next propagation put the true transforms back in the world rows. */
export function undoBlends(): void {
  if (!isBlended) return
  isBlended = false
  for (let track = 0; track < tracked.length; track++) {
    markDirty(tracked.data[track], undoMarks.data[track])
    undoMarks.data[track] = 0
  }
}

/** As `computeGlobal`, for where an item is drawn. Returns its own drawn rotation. Call between steps. */
export function computeDrawnGlobal(item: i32, lag: f64): f64 {
  for (let slot = item; slot !== 0; slot = canvasParent(slot)) if (trackOf(slot) >= 0) blendLocal(trackOf(slot), lag)
  computeGlobal(item)
  const rotation = columns.pose[item * 4]
  for (let slot = item; slot !== 0; slot = canvasParent(slot)) if (trackOf(slot) >= 0) restoreLocal(trackOf(slot))
  return rotation
}
