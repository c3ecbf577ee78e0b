// Ranks turn "which node comes first" into one comparison. Gaps between them let most edits rank only the newcomers.
// Outside a tree, where a branch's links may come in any order, ranks rise only among siblings.
import { MAX_NODES } from '../abi'
import { newF64, newI32, toReal } from '../target'
import { IntList } from './collections'
import { firstChild, lastChild, nextSibling, parent, previousSibling, rank, treeOf } from './columns'
import { keysFor, sortByKeys } from './sort'

const OPEN_STRIDE = 16777216.0
/** Well below 2^53, past which a double no longer holds every whole number. */
const RANK_LIMIT = 2251799813685248.0
/** Children are mostly appended, so a newcomer takes about this fraction of its gap and leaves the rest after it. */
const APPEND_BIAS = 256.0

// Finding the node after a deep branch is a long climb, and it is needed only for its rank. So each node ranked lately
// has a ceiling. Without them, building 50,000 sprites in chains 981 deep takes 2.3 times as long.
// Invariant: if `ceilingOwners` names a ranked node, no node after it in order has a rank below its ceiling. `spread`
// gives every rank, and renews the ceilings of the nodes that it ranks and of the one before them. Removals only widen
// gaps. A node that loses its place in the table merely climbs.
const LONG_CLIMB = 8
const CEILING_MASK = 1023
const ceilingOwners = newI32(CEILING_MASK + 1)
const ceilings = newF64(CEILING_MASK + 1)

function setCeiling(slot: i32, ceiling: f64): void {
  ceilingOwners[slot & CEILING_MASK] = slot
  ceilings[slot & CEILING_MASK] = ceiling
}

function isLongClimb(slot: i32): bool {
  let levels = 0
  for (; levels < LONG_CLIMB && nextSibling[slot] === 0 && treeOf[slot] !== 0; slot = parent[slot]) levels++
  return levels === LONG_CLIMB
}

function nextAfterBranch(slot: i32): i32 {
  while (nextSibling[slot] === 0 && treeOf[slot] !== 0) slot = parent[slot]
  return nextSibling[slot]
}

function nextInOrder(slot: i32): i32 {
  return firstChild[slot] !== 0 && treeOf[slot] !== 0 ? firstChild[slot] : nextAfterBranch(slot)
}

function previousInOrder(slot: i32): i32 {
  let previous = previousSibling[slot]
  if (treeOf[slot] === 0) return previous
  if (previous === 0) return parent[slot]
  while (lastChild[previous] !== 0) previous = lastChild[previous]
  return previous
}

/** Ranks `count` nodes from `first` on, evenly after `previous`, and keeps `spare` shares of the gap free after them. */
function spread(previous: i32, first: i32, count: i32, ceiling: f64, spare: f64): void {
  let low = rank[previous]
  const share = Math.max(1.0, Math.floor((ceiling - low) / (toReal(count) + spare)))
  const stride = ceiling === Infinity ? OPEN_STRIDE : share
  for (let slot = first; slot !== 0; slot = --count > 0 ? nextInOrder(slot) : 0) {
    low += stride
    setCeiling(previous, low)
    rank[slot] = low
    previous = slot
  }
  setCeiling(previous, ceiling)
}

/** Ranks a branch of `size` nodes that was just put in place. Other nodes may get new ranks, in the same order. */
export function rankBranch(top: i32, size: i32): void {
  const previous = previousInOrder(top)
  const low = rank[previous]
  if (low >= RANK_LIMIT) return rankAfresh(top)
  const ceiling = ceilings[previous & CEILING_MASK]
  if (ceilingOwners[previous & CEILING_MASK] === previous && ceiling - low > toReal(size) && isLongClimb(top)) {
    return spread(previous, top, size, ceiling, APPEND_BIAS)
  }
  let end = nextAfterBranch(top)
  const isCrowded = end !== 0 && rank[end] - low <= toReal(size)
  // Dietz and Sleator's rule: taking in successors until the gap is quadratic costs O(log n), amortised.
  for (; isCrowded && end !== 0 && rank[end] - low <= toReal(size) * toReal(size) * 16.0; size++) end = nextInOrder(end)
  spread(previous, top, size, end === 0 ? Infinity : rank[end], isCrowded ? 1.0 : APPEND_BIAS)
}

/** Starts again from zero, for the node's whole tree or else for its siblings. */
function rankAfresh(slot: i32): void {
  let first = firstChild[parent[slot]]
  while (treeOf[parent[first]] !== 0) first = parent[first]
  spread(0, first, MAX_NODES, Infinity, 0.0)
}

export function sortInTreeOrder(list: IntList): void {
  const slots = list.data
  const ranks = rank
  // Nodes mostly come in order, and then need no room for keys.
  let ordered = 1
  while (ordered < list.length && ranks[slots[ordered - 1]] <= ranks[slots[ordered]]) ordered++
  if (ordered >= list.length) return
  const keys = keysFor(list.length)
  for (let i = 0, count = list.length; i < count; i++) keys[i] = ranks[slots[i]]
  sortByKeys(slots, 0, list.length)
}
