// Hands out and takes back rows of the columns.
import { DEAD, MAX_NODES, QUEUED, STATUS_LIVE_NODES } from '../abi'
import { resetAppearance } from '../graphics/draw-lists/appearance'
import { releaseQuads } from '../graphics/draw-lists/quads'
import { status } from '../target'
import { roomFor } from './collections'
import { capacity, childCount, dirty, firstChild, flags, growColumns, height, lastChild } from './columns'
import { nextSibling, parent, previousSibling } from './columns'
import { stopFollowing } from './following'
import { setInterpolated } from './interpolation/tracks'
import { resetProcessing } from './processing'
import { SpareRows } from './spare-rows'
import { resetTransform } from './transform'

const spare = new SpareRows()
let nextFresh: i32 = 0

function takeSlot(): i32 {
  const reused = spare.take()
  if (reused !== 0) return reused
  if (nextFresh === capacity) {
    const rows = roomFor(capacity + 1000)
    growColumns(capacity <= MAX_NODES && rows > MAX_NODES ? MAX_NODES + 1 : rows)
  }
  return nextFresh++
}

function resetRow(slot: i32): void {
  parent[slot] = 0
  firstChild[slot] = 0
  lastChild[slot] = 0
  nextSibling[slot] = 0
  previousSibling[slot] = 0
  childCount[slot] = 0
  height[slot] = 0
  dirty[slot] = 0
  resetProcessing(slot)
  resetTransform(slot)
  resetAppearance(slot)
}

// Row 0 keeps its defaults for ever, so a root inherits from it as from any parent.
resetRow(takeSlot())

/** Returns a slot that holds a plain node's defaults, or 0 at the limit. */
export function createNode(): i32 {
  if (status[STATUS_LIVE_NODES] === MAX_NODES) return 0
  status[STATUS_LIVE_NODES] += 1
  const slot = takeSlot()
  resetRow(slot)
  return slot
}

/** Frees a slot that hangs from no tree. Its links are left alone: no live node may still point to it. */
export function releaseNode(slot: i32): void {
  status[STATUS_LIVE_NODES] -= 1
  releaseQuads(slot)
  stopFollowing(slot)
  setInterpolated(slot, true)
  if (flags[slot] & QUEUED) flags[slot] = DEAD
  else recycle(slot)
}

export function recycle(slot: i32): void {
  flags[slot] = 0
  spare.putBack(slot)
}
