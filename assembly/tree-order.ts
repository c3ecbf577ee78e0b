// Ranks turn "which node comes first" into one comparison. Gaps between them let most edits rank only the newcomers.
import { IntList } from './collections'
import { firstChild, lastChild, nextSibling, parent, previousSibling, rank } from './columns'
import { keysFor, sortByKeys } from './sort'
import { toReal } from './target'

const OPEN_STRIDE = 16777216.0
/** Well below 2^53, past which a double no longer holds every whole number. */
const RANK_LIMIT = 2251799813685248.0
/** Children are mostly appended, so a newcomer takes about this fraction of its gap and leaves the rest after it. */
const APPEND_BIAS = 256.0

function nextAfterBranch(slot: i32): i32 {
  while (slot !== 0 && nextSibling[slot] === 0) slot = parent[slot]
  return nextSibling[slot]
}

function nextInOrder(slot: i32): i32 {
  return firstChild[slot] !== 0 ? firstChild[slot] : nextAfterBranch(slot)
}

function previousInOrder(slot: i32): i32 {
  let previous = previousSibling[slot]
  if (previous === 0) return parent[slot]
  while (lastChild[previous] !== 0) previous = lastChild[previous]
  return previous
}

function spread(first: i32, end: i32, low: f64, stride: f64): void {
  for (let slot = first; slot !== end; slot = nextInOrder(slot)) {
    low += stride
    rank[slot] = low
  }
}

/** Ranks a branch of `size` nodes that was just put in place. Other nodes may get new ranks, in the same order. */
export function rankBranch(top: i32, size: i32): void {
  const low = rank[previousInOrder(top)]
  let end = nextAfterBranch(top)
  let count = toReal(size)
  let bias = APPEND_BIAS
  if (end !== 0 && rank[end] - low <= count) {
    // Dietz and Sleator's rule: taking in successors until the gap is quadratic costs O(log n), amortised.
    for (; end !== 0 && rank[end] - low <= count * count * 16.0; end = nextInOrder(end)) count += 1.0
    bias = 1.0
  }
  if (end !== 0) {
    spread(top, end, low, Math.max(1.0, Math.floor((rank[end] - low) / (count + bias))))
  } else if (low < RANK_LIMIT) {
    spread(top, 0, low, OPEN_STRIDE)
  } else {
    let root = top
    while (parent[root] !== 0) root = parent[root]
    spread(root, 0, 0.0, OPEN_STRIDE)
  }
}

export function sortInTreeOrder(list: IntList): void {
  const keys = keysFor(list.length)
  const slots = list.data
  const ranks = rank
  for (let i = 0, count = list.length; i < count; i++) keys[i] = ranks[slots[i]]
  sortByKeys(slots, 0, list.length)
}
