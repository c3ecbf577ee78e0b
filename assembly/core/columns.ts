// Every node's data, a row for each slot.
import { BLOCK_SHIFT } from '../abi'
import { F32, F64, I32, newF32, newF64, newI32, newU8, resize, U8 } from '../target'

/** An extent that passes every coarse test. */
export const UNMEASURED = Infinity

export let capacity: i32 = 0

// Hierarchy.
export let parent: I32 = newI32(0)
export let firstChild: I32 = newI32(0)
export let lastChild: I32 = newI32(0)
export let nextSibling: I32 = newI32(0)
export let previousSibling: I32 = newI32(0)
export let childCount: I32 = newI32(0)
/** Above each child's, and at most MAX_DEPTH. */
export let height: I32 = newI32(0)
/** The tree whose root the node hangs from, or 0. */
export let treeOf: I32 = newI32(0)
/** A whole number that rises in tree order; outside a tree, among siblings. */
export let rank: F64 = newF64(0)

// Processing.
export let flags: I32 = newI32(0)
/** One for each pass. */
export let priority: I32 = newI32(0)
/** The slot that starts the node's process group. */
export let groupOf: I32 = newI32(0)
export let groupOrder: I32 = newI32(0)
export let ownTimeScale: F64 = newF64(0)
export let timeScale: F64 = newF64(0)

// Transform.
/** x, y. A spare row at the end holds the answers of `spaces.ts`. */
export let position: F64 = newF64(0)
/** rotation, skew, scale x, scale y */
export let pose: F64 = newF64(0)
// These three are as of the last propagation. Row 0 is the identity.
/** The item that the node inherits its transform from, or 0. */
export let itemParent: I32 = newI32(0)
/** The world transform's a, b, c, d. */
export let axes: F64 = newF64(0)
/** The world transform's tx, ty. */
export let origin: F64 = newF64(0)

// Appearance. Colours are RGBA bytes, red lowest.
export let drawFlags: I32 = newI32(0)
export let modulate: I32 = newI32(0)
export let selfModulate: I32 = newI32(0)
export let alpha: F64 = newF64(0)
/** The product of `modulate` and `alpha` from the canvas root down. */
export let tint: I32 = newI32(0)
export let ownZ: I32 = newI32(0)
export let z: I32 = newI32(0)
/** 0 inherits. */
export let ownLayer: I32 = newI32(0)
export let layerOf: I32 = newI32(0)
/** The nearest item, at or above the node and in its layer, that starts a scope; or 0. */
export let scopeOf: I32 = newI32(0)
/** Which cameras see the node, a bit for each. 0 inherits. */
export let ownMask: I32 = newI32(0)
export let mask: I32 = newI32(0)
/** The node's index among its layer's members, or -1 while it draws nothing. */
export let memberIndex: I32 = newI32(0)
export let quadStart: I32 = newI32(0)
export let quadCount: I32 = newI32(0)
/**
 * How far the node's quads reach from its origin along the world's x and y, or UNMEASURED. Bounds that are centred on
 * the origin need no update when the node only moves.
 */
export let extent: F32 = newF32(0)

// Change marks. A block's mark lets propagation pass over clean slots without reading them.
// Any value but 0 is a mark. Writers store exactly 1, so that following.ts can tell new marks from those it has seen.
export let dirty: U8 = newU8(0)
export let dirtyBlocks: U8 = newU8(0)

/** As following.ts describes. */
export let following: U8 = newU8(0)

export function markDirty(slot: i32, marks: i32): void {
  dirty[slot] |= marks
  dirtyBlocks[slot >> BLOCK_SHIFT] = 1
}

function wholeBlocks(rows: i32): i32 {
  return (((rows - 1) >> BLOCK_SHIFT) + 1) << BLOCK_SHIFT
}

/** Scripts are compiled again whenever one of these moves (see src/core/kernel/views.ts), so they grow a third as often. */
function growScriptColumns(rows: i32): void {
  pose = resize(pose, rows * 4)
  position = resize(position, (rows + 1) * 2)
  parent = resize(parent, rows)
  flags = resize(flags, rows)
  dirty = resize(dirty, rows)
  dirtyBlocks = resize(dirtyBlocks, ((rows >> BLOCK_SHIFT) + 63) & ~63)
}

export function growColumns(rows: i32): void {
  capacity = wholeBlocks(rows)
  if (capacity > dirty.length) growScriptColumns(wholeBlocks(rows + (rows >> 1) + (rows >> 3)))

  // The widest go first, so that the others fill the holes that they leave.
  axes = resize(axes, capacity * 4)
  origin = resize(origin, capacity * 2)
  rank = resize(rank, capacity)
  priority = resize(priority, capacity * 2)
  ownTimeScale = resize(ownTimeScale, capacity)
  timeScale = resize(timeScale, capacity)
  alpha = resize(alpha, capacity)
  extent = resize(extent, capacity * 2)
  firstChild = resize(firstChild, capacity)
  lastChild = resize(lastChild, capacity)
  nextSibling = resize(nextSibling, capacity)
  previousSibling = resize(previousSibling, capacity)
  childCount = resize(childCount, capacity)
  height = resize(height, capacity)
  treeOf = resize(treeOf, capacity)
  groupOf = resize(groupOf, capacity)
  groupOrder = resize(groupOrder, capacity)
  itemParent = resize(itemParent, capacity)
  drawFlags = resize(drawFlags, capacity)
  modulate = resize(modulate, capacity)
  selfModulate = resize(selfModulate, capacity)
  tint = resize(tint, capacity)
  ownZ = resize(ownZ, capacity)
  z = resize(z, capacity)
  ownLayer = resize(ownLayer, capacity)
  layerOf = resize(layerOf, capacity)
  scopeOf = resize(scopeOf, capacity)
  ownMask = resize(ownMask, capacity)
  mask = resize(mask, capacity)
  memberIndex = resize(memberIndex, capacity)
  quadStart = resize(quadStart, capacity)
  quadCount = resize(quadCount, capacity)
  following = resize(following, capacity)
}
