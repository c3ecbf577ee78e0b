// Where interpolation joins the frame.
import { treeOf } from '../columns'
import { propagate, propagateMarks } from '../propagate'
import { blendTree, restoreTree, saveLocal } from './blend'
import { trackNewMovers } from './movers'
import { AFTER, dropTrack, setSteppingTree, TRACK, tracked, tracks } from './tracks'

export function beginStep(tree: i32): void {
  // What moved before the step must not seem to have moved in it.
  propagateMarks()
  setSteppingTree(tree)
  for (let track = 0; track < tracked.length; track++) {
    const slot = tracked.data[track]
    if (treeOf[slot] === tree) saveLocal(slot, track * TRACK)
  }
}

export function endStep(tree: i32): void {
  trackNewMovers()
  setSteppingTree(0)
  for (let track = tracked.length - 1; track >= 0; track--) {
    const slot = tracked.data[track]
    if (treeOf[slot] !== tree) continue
    const at = track * TRACK
    saveLocal(slot, at + AFTER)
    let same = 0
    while (same < AFTER && tracks[at + same] === tracks[at + AFTER + same]) same++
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
