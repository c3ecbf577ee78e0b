// Parents and children, as doubly linked sibling lists. A node's `height` is above its children's and at most MAX_DEPTH,
// so a link that keeps to that rule can make neither a cycle nor too deep a tree, and needs no climb to check.
import { LINK_CYCLE, LINK_TOO_DEEP, LINKED, MAX_DEPTH, MOVED, OWN_MODE, REORDERED, RESTYLED } from '../abi'
import { AT_ORIGIN, RUNS_UNPAUSED, STARTS_GROUP } from '../abi'
import { leaveLayer } from '../graphics/draw-lists/layer'
import { childCount, firstChild, flags, height, lastChild, markDirty, nextSibling } from './columns'
import { parent, previousSibling, rank, treeOf } from './columns'
import { followAncestors, noteDeparture } from './following'
import { dropTrack, resetInterpolation, steppingTree } from './interpolation/tracks'
import { leaveProcessLists, reviewBranch } from './processing'
import { rankBranch } from './tree-order'
import { trees } from './trees'

/** Makes `root`, a node with no children, the root of a new tree. Returns the tree's id. */
export function createTree(root: i32): i32 {
  treeOf[root] = trees.acquire().id
  rank[root] = 0.0
  flags[root] |= STARTS_GROUP | OWN_MODE | RUNS_UNPAUSED
  reviewBranch(root)
  markDirty(root, RESTYLED)
  return treeOf[root]
}

/** Ends a tree, whose delete queue must be empty. */
export function destroyTree(root: i32): void {
  const tree = trees.get(treeOf[root])
  leaveTree(root)
  tree.process.dispose()
  tree.physics.dispose()
  trees.release(tree.id)
}

/** Whether `child` and its branch may go under `above`: LINKED, or the reason why not. */
export function checkLink(above: i32, child: i32): i32 {
  if (height[child] < height[above]) return LINKED
  let depth = 0
  for (let slot = above; slot !== 0; slot = parent[slot]) {
    if (slot === child) return LINK_CYCLE
    depth++
  }
  if (depth + height[child] <= MAX_DEPTH) return LINKED
  return depth + measureHeight(child) <= MAX_DEPTH ? LINKED : LINK_TOO_DEEP
}

/** Appends a parentless node to the children of `above`, unless `checkLink`, whose result it returns, objects. */
export function link(above: i32, child: i32): i32 {
  const verdict = checkLink(above, child)
  if (verdict !== LINKED) return verdict
  if (height[child] >= height[above]) raiseOver(above, height[child])
  height[child] = height[above] - 1
  // It may have moved while it had no children, which propagation does not note.
  flags[above] &= ~AT_ORIGIN
  insertBefore(above, child, 0)
  followAncestors(child)
  takePlace(child)
  if (steppingTree !== 0 && treeOf[child] === steppingTree) resetInterpolation(child)
  return LINKED
}

export function unlink(child: i32): void {
  if (treeOf[child] !== 0) leaveTree(child)
  cut(child)
}

/** Moves a child to the index that its sibling `holder` has. */
export function displaceSibling(child: i32, holder: i32): void {
  cut(child)
  insertBefore(parent[holder], child, rank[child] < rank[holder] ? nextSibling[holder] : holder)
  takePlace(child)
}

/** Walks from the nearer end. */
export function childAt(above: i32, index: i32): i32 {
  const fromEnd = childCount[above] - 1 - index
  let child = index <= fromEnd ? firstChild[above] : lastChild[above]
  if (index <= fromEnd) for (let i = 0; i < index; i++) child = nextSibling[child]
  else for (let i = 0; i < fromEnd; i++) child = previousSibling[child]
  return child
}

/**
 * Leaves room for the branch to grow as deep again as it is, so that a growing chain is climbed only log n times. With
 * a climb for each link, building 50,000 sprites in chains 981 deep takes 1.9 times as long.
 * Invariant: a height is at least the number of levels below its node, and heights rise by at least 1 a level up to at
 * most MAX_DEPTH. One may be higher than its branch needs, so `checkLink` measures the branch before it refuses.
 */
function raiseOver(above: i32, childHeight: i32): void {
  let depth = 0
  for (let slot = above; slot !== 0; slot = parent[slot]) depth++
  let wanted = childHeight + depth * 2 <= MAX_DEPTH ? childHeight + depth : MAX_DEPTH + 1 - depth
  for (let slot = above; slot !== 0 && height[slot] < wanted; slot = parent[slot]) height[slot] = wanted++
}

function insertBefore(above: i32, child: i32, next: i32): void {
  const previous = next === 0 ? lastChild[above] : previousSibling[next]
  parent[child] = above
  childCount[above] += 1
  join(above, previous, child)
  join(above, child, next)
}

function cut(child: i32): void {
  const above = parent[child]
  join(above, previousSibling[child], nextSibling[child])
  childCount[above] -= 1
  parent[child] = 0
  previousSibling[child] = 0
  nextSibling[child] = 0
}

/** Makes two children neighbours; 0 stands for an end of the list. */
function join(above: i32, left: i32, right: i32): void {
  if (left === 0) firstChild[above] = right
  else nextSibling[left] = right
  if (right === 0) lastChild[above] = left
  else previousSibling[right] = left
}

/** Tells everything that keeps an order about a branch's new place. */
function takePlace(top: i32): void {
  treeOf[top] = treeOf[parent[top]]
  if (treeOf[top] === 0) return rankBranch(top, 1)
  rankBranch(top, reviewBranch(top))
  markDirty(top, MOVED | RESTYLED | REORDERED)
}

function leaveTree(slot: i32): void {
  leaveProcessLists(slot)
  leaveLayer(slot)
  noteDeparture(slot)
  dropTrack(slot)
  treeOf[slot] = 0
  for (let child = firstChild[slot]; child !== 0; child = nextSibling[child]) leaveTree(child)
}

function measureHeight(slot: i32): i32 {
  let levels = 0
  for (let child = firstChild[slot]; child !== 0; child = nextSibling[child]) {
    const below = measureHeight(child) + 1
    if (below > levels) levels = below
  }
  height[slot] = levels
  return levels
}
