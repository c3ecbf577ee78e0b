// Brings world transforms, inherited appearance and draw lists up to date with what setters have marked.
import { BLOCK_SHIFT, ITEM, MOVED, REORDERED, RESTYLED, TURNED } from './abi'
import { basis, dirty, dirtyBlocks, firstChild, layerOf, look, memberIndex } from './columns'
import { nextSibling, parent, position, treeOf, world } from './columns'
import { restyle } from './draw/appearance'
import { layers } from './draw/layer'
import { composeWorld } from './target'
import { canvasParent, refreshBasis } from './transform'

const INHERITED = MOVED | RESTYLED | REORDERED

/** Covers every tree. A node outside a tree keeps its marks until it joins one. */
export function propagate(): void {
  // A parent known to have no marks on or above it: its other children need not climb.
  let settledParent = 0
  for (let block = 0; block < dirtyBlocks.length; block++) {
    if (dirtyBlocks[block] === 0) continue
    dirtyBlocks[block] = 0
    const end = (block + 1) << BLOCK_SHIFT
    for (let slot = block << BLOCK_SHIFT; slot < end; slot++) {
      if (dirty[slot] === 0 || treeOf[slot] === 0) continue
      if (parent[slot] !== settledParent) {
        settledParent = parent[slot]
        settle(settledParent)
      }
      if (dirty[slot] !== 0) update(slot, 0)
    }
  }
}

/** Updates whatever is marked on the way from the root down to this node. */
function settle(slot: i32): void {
  if (slot === 0) return
  settle(parent[slot])
  if (dirty[slot] !== 0) update(slot, 0)
}

function update(slot: i32, inherited: i32): void {
  let marks = inherited | dirty[slot]
  dirty[slot] = 0
  if (marks & RESTYLED) restyle(slot, (marks & REORDERED) !== 0)
  if (look[slot] & ITEM) {
    if (marks & TURNED) refreshBasis(slot)
    if (marks & MOVED) composeWorld(world, canvasParent(slot), basis, position, slot)
    if (memberIndex[slot] >= 0) layers.get(layerOf[slot]).refresh(slot)
  } else if (!(marks & REORDERED)) {
    // Movement stops at a plain node, unless the branch is new here and has no world transforms yet.
    marks &= ~MOVED
  }
  marks &= INHERITED
  if (marks === 0) return
  for (let child = firstChild[slot]; child !== 0; child = nextSibling[child]) update(child, marks)
}
