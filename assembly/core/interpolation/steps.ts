// Where interpolation joins the frame.
import { F64 } from '../../target'
import * as columns from '../columns'
import { noticeMoves } from '../following'
import { propagate, propagateMarks } from '../propagate'
import { blendTree, restoreTree } from './blend'
import { trackNewMovers } from './movers'
import { dropTrack, MOVE, moves, setSteppingTree, tracked, TURN, turning, turns } from './tracks'

export function beginStep(tree: i32): void {
  noticeMoves()
  // What moved before the step must not seem to have moved in it.
  propagateMarks()
  setSteppingTree(tree)
  saveLocals(tree, false)
}

export function endStep(tree: i32): void {
  trackNewMovers()
  setSteppingTree(0)
  saveLocals(tree, true)
}

/** Copies the tree's tracked transforms to their tracks. After a step, those that it did not change lose theirs. */
function saveLocals(tree: i32, isAfter: bool): void {
  const slots = tracked.data
  const turners = turning.data
  const rows = moves
  const treeOf = columns.treeOf
  const position = columns.position
  const half = isAfter ? MOVE >> 1 : 0
  for (let track = tracked.length - 1; track >= 0; track--) {
    const slot = slots[track]
    if (treeOf[slot] !== tree) continue
    rows[track * MOVE + half] = position[slot * 2]
    rows[track * MOVE + half + 1] = position[slot * 2 + 1]
    if (turners[track] !== 0) savePose(slot, track * TURN + half * 2)
    // Most movers differ in x, which spares them the call.
    if (!isAfter || rows[track * MOVE] !== position[slot * 2] || !isSame(rows, track * MOVE, 2)) continue
    if (turners[track] === 0 || isSame(turns, track * TURN, 4)) dropTrack(slot)
  }
}

function savePose(slot: i32, at: i32): void {
  for (let i = 0; i < 4; i++) turns[at + i] = columns.pose[slot * 4 + i]
}

/** Whether the two halves of a row are equal. */
function isSame(rows: F64, at: i32, half: i32): bool {
  for (let i = at; i < at + half; i++) if (rows[i] !== rows[i + half]) return false
  return true
}

/** As `propagate`, leaving in the world rows where the tree's nodes were `lag` of a step before its end. */
export function propagateForDraw(tree: i32, lag: f64): void {
  if (lag === 0.0) {
    propagate()
    return
  }
  noticeMoves()
  blendTree(tree, lag)
  propagateMarks()
  restoreTree(tree)
}
