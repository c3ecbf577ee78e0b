// For a draw, local rows hold blended transforms just long enough to be propagated, so no script ever reads one.
import { MOVED, TURNED } from '../abi'
import * as columns from '../columns'
import { markDirty, treeOf } from '../columns'
import { F64 } from '../target'
import { canvasParent, computeGlobal } from '../transform'
import { AFTER, POSE, SCALE, SKEW, TRACK, tracked, trackOf, tracks, undoMarks } from './tracks'

const TURN = 6.283185307179586

/** Whether any world row may hold a blend. */
let isBlended: bool = false

/** Blends one part of a transform, unless it has been set since the step. Returns whether it moves. */
function blendPart(at: i32, local: F64, start: i32, count: i32, lag: f64, isAngle: bool): bool {
  const rows = tracks
  let isSet = false
  for (let i = 0; i < count; i++) if (local[start + i] !== rows[at + AFTER + i]) isSet = true
  let moves = false
  for (let i = 0; i < count; i++) {
    const value = local[start + i]
    if (isSet) rows[at + i] = value
    rows[at + AFTER + i] = value
    let change = value - rows[at + i]
    if (isAngle) change -= Math.floor(change / TURN + 0.5) * TURN
    if (change !== 0.0) moves = true
    local[start + i] = value - change * lag
  }
  return moves
}

/** Puts a node back by a part of its last step. Returns the marks that this calls for. */
function blendLocal(track: i32, lag: f64): i32 {
  const slot = tracked.data[track]
  const at = track * TRACK
  const pose = columns.pose
  const marks = inline.always(blendPart(at, columns.position, slot * 2, 2, lag, false)) ? MOVED : 0
  // A mirrored node would shrink on its way through a scale of zero.
  const isMirrored = tracks[at + SCALE] * pose[slot * 4 + 2] < 0.0 || tracks[at + SCALE + 1] * pose[slot * 4 + 3] < 0.0
  const poseLag = isMirrored ? 0.0 : lag
  const turns = inline.always(blendPart(at + POSE, pose, slot * 4, 2, poseLag, true))
  const grows = inline.always(blendPart(at + SCALE, pose, slot * 4 + 2, 2, poseLag, false))
  return turns || grows ? MOVED | TURNED : marks
}

function restoreLocal(track: i32): void {
  const slot = tracked.data[track]
  const at = track * TRACK + AFTER
  const rows = tracks
  const pose = columns.pose
  columns.position[slot * 2] = rows[at]
  columns.position[slot * 2 + 1] = rows[at + 1]
  pose[slot * 4] = rows[at + POSE]
  pose[slot * 4 + 1] = rows[at + SKEW]
  pose[slot * 4 + 2] = rows[at + SCALE]
  pose[slot * 4 + 3] = rows[at + SCALE + 1]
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
