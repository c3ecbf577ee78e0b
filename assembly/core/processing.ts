// What a node inherits for the process passes: mode, group and time scale.
import { JOINING, LISTED, OWN_MODE, PHYSICS, RUNS, STARTS_GROUP, TIME_SCALED } from '../abi'
import { firstChild, flags, groupOf, groupOrder, nextSibling, ownTimeScale } from './columns'
import { parent, priority, timeScale, treeOf } from './columns'
import { trees } from './trees'

const ANY_LISTED = LISTED | (LISTED << PHYSICS)
const ANY_JOINING = JOINING | (JOINING << PHYSICS)

export function resetProcessing(slot: i32): void {
  flags[slot] = 0
  priority[slot * 2] = 0
  priority[slot * 2 + 1] = 0
  groupOrder[slot] = 0
  ownTimeScale[slot] = 1.0
  timeScale[slot] = 1.0
}

/** Refreshes one node of a tree from its parent. */
function inheritProcessing(slot: i32): void {
  const above = parent[slot]
  const scale = timeScale[above] * ownTimeScale[slot]
  let state = flags[slot] & ~TIME_SCALED
  if (!(state & OWN_MODE)) state = (state & ~RUNS) | (flags[above] & RUNS)
  flags[slot] = scale === 1.0 ? state : state | TIME_SCALED
  timeScale[slot] = scale
  groupOf[slot] = state & STARTS_GROUP ? slot : groupOf[above]
}

/** Call after changing a node's mode or time scale. */
export function inheritInBranch(slot: i32): void {
  if (treeOf[slot] === 0) return
  inheritProcessing(slot)
  for (let child = firstChild[slot]; child !== 0; child = nextSibling[child]) inheritInBranch(child)
}

/** Call after changing a node's priority or its on flags. */
export function reviewProcessing(slot: i32, pass: i32): void {
  if (treeOf[slot] !== 0) trees.get(treeOf[slot]).list(pass).review(slot)
}

/** Call after changing a node's group or place. Returns the size of its branch, or 0 outside a tree. */
export function reviewBranch(slot: i32): i32 {
  if (treeOf[slot] === 0) return 0
  const tree = trees.get(treeOf[slot])
  tree.process.review(slot)
  tree.physics.review(slot)
  inheritProcessing(slot)
  let size = 1
  for (let child = firstChild[slot]; child !== 0; child = nextSibling[child]) {
    treeOf[child] = tree.id
    size += reviewBranch(child)
  }
  return size
}

export function leaveProcessLists(slot: i32): void {
  const state = flags[slot]
  if (state & (LISTED | STARTS_GROUP)) trees.get(treeOf[slot]).process.stale = true
  if (state & ((LISTED << PHYSICS) | STARTS_GROUP)) trees.get(treeOf[slot]).physics.stale = true
  flags[slot] = state & ~(ANY_LISTED | ANY_JOINING)
}
