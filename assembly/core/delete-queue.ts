import { DEAD, QUEUED, WATCHED, WATCHES_CHILDREN } from '../abi'
import { firstChild, flags, lastChild, nextSibling, parent, previousSibling, treeOf } from './columns'
import { batch } from './exchange'
import { unlink } from './hierarchy'
import { recycle, releaseNode } from './slots'
import { trees } from './trees'

/** Queues a node that is not queued yet. */
export function queueFree(tree: i32, slot: i32): void {
  flags[slot] |= QUEUED
  trees.get(tree).deleteQueue.push(slot)
}

/** Moves the queued nodes that have gone to another tree into that tree's queue. */
export function handOverQueuedFrees(id: i32): void {
  const tree = trees.get(id)
  const queue = tree.deleteQueue
  let kept = tree.deleteCursor
  for (let i = kept; i < queue.length; i++) {
    const slot = queue.data[i]
    const home = flags[slot] & DEAD ? 0 : treeOf[slot]
    if (home === 0 || home === id) queue.data[kept++] = slot
    else trees.get(home).deleteQueue.push(slot)
  }
  queue.length = kept
}

/**
 * Frees queued branches, in order, for as long as no code could notice, and lists their slots in `batch`, children
 * first. Returns the node at which it stopped, for the facade to free with all its callbacks, or 0 once the queue is
 * empty. With `treeWatched`, every node counts as noticed.
 */
export function flushDeleteQueue(id: i32, treeWatched: bool): i32 {
  const tree = trees.get(id)
  const queue = tree.deleteQueue
  batch.length = 0
  while (tree.deleteCursor < queue.length) {
    const slot = queue.data[tree.deleteCursor++]
    if (flags[slot] & DEAD) {
      recycle(slot)
      continue
    }
    flags[slot] &= ~QUEUED
    if (treeWatched || treeOf[slot] !== id || flags[parent[slot]] & WATCHES_CHILDREN || isWatched(slot)) return slot
    unlink(slot)
    releaseBranch(slot)
  }
  queue.length = 0
  tree.deleteCursor = 0
  return 0
}

function isWatched(slot: i32): bool {
  if (flags[slot] & (WATCHED | WATCHES_CHILDREN)) return true
  for (let child = firstChild[slot]; child !== 0; child = nextSibling[child]) if (isWatched(child)) return true
  return false
}

function releaseBranch(slot: i32): void {
  for (let child = lastChild[slot]; child !== 0; child = previousSibling[child]) releaseBranch(child)
  batch.push(slot)
  releaseNode(slot)
}
