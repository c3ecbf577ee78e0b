// Where interpolation joins the frame.
import * as columns from '../columns'
import { propagate, propagateMarks } from '../propagate'
import { copyLocal } from '../target'
import { blendTree, restoreTree } from './blend'
import { trackNewMovers } from './movers'
import { AFTER, dropTrack, setSteppingTree, TRACK, tracked, tracks } from './tracks'

export function beginStep(tree: i32): void {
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
  const rows = tracks
  const treeOf = columns.treeOf
  const position = columns.position
  const pose = columns.pose
  for (let track = tracked.length - 1; track >= 0; track--) {
    const slot = slots[track]
    if (treeOf[slot] !== tree) continue
    const at = track * TRACK
    inline.always(copyLocal(rows, isAfter ? at + AFTER : at, position, pose, slot))
    if (!isAfter || rows[at] !== position[slot * 2]) continue
    let same = 1
    while (same < AFTER && rows[at + same] === rows[at + AFTER + same]) same++
    if (same === AFTER) dropTrack(slot)
  }
}

/** As `propagate`, leaving in the world rows where the tree's nodes were `lag` of a step before its end. */
export function propagateForDraw(tree: i32, lag: f64): void {
  if (lag === 0.0) {
    propagate()
    return
  }
  blendTree(tree, lag)
  propagateMarks()
  restoreTree(tree)
}
