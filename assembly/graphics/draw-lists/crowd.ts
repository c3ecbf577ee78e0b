// A short cut through propagation for its commonest work: a block of slots that are all sibling leaves, and have only
// moved. One loop takes them from `position` to their instances, which costs half of what the queue and its stages do.
import { MOVED, SHIFTED } from '../../abi'
import { BLOCK } from '../../core/changes'
import * as columns from '../../core/columns'
import { blockHas, blockIsMarked, clearBlock, isWithin, pairOf, placeBlock } from '../../target'
import { staysOutside } from './bounds'
import { layers } from './layer'
import { OUTSIDE, SINGLE } from './layout'

/** Whether the block that starts with this slot is such a crowd. */
export function isCrowd(first: i32): bool {
  const marks = columns.dirty[first]
  if ((marks & ~MOVED) !== 0 || !(marks & SHIFTED)) return false
  if (!inline.always(blockIsMarked(columns.dirty, first, marks))) return false
  if (!blockHas(columns.firstChild, first, 0)) return false
  if (!blockHas(columns.itemParent, first, columns.itemParent[first])) return false
  if (!blockHas(columns.layerOf, first, columns.layerOf[first])) return false
  return columns.layerOf[first] !== 0
}

/**
 * Moves a crowd whose parent's world transform is final. Members that cross the window's edge, or have several quads,
 * keep their marks for the queue. Returns whether none did.
 */
export function moveCrowd(first: i32): bool {
  const layer = layers.get(columns.layerOf[first])
  if (layer.drawLists.length !== 1 || !layer.stillIndex.overlook(BLOCK)) return false
  const list = layer.drawLists[0]
  const dirty = columns.dirty
  const origin = columns.origin
  const axes = columns.axes
  const position = columns.position
  const placements = list.visibleSet.placements.fitted()
  const floats = list.instances.origins.floats
  const pages = list.instances.origins.changedPages
  const above = columns.itemParent[first]
  const center = pairOf(list.instances.anchor[0], list.instances.anchor[1])
  const reach = pairOf(list.reachX, list.reachY)
  let isDone = true
  let hasMoved = true
  if (inline.always(placeBlock(origin, axes, above, position, first, placements, floats, pages, center, reach))) {
    clearBlock(dirty, first)
  } else {
    hasMoved = false
    for (let slot = first; slot < first + BLOCK; slot++) {
      if (placements[slot] & SINGLE && inline.always(isWithin(origin, slot, center, reach))) {
        hasMoved = true
      } else if (placements[slot] !== OUTSIDE || !inline.always(staysOutside(slot, center, reach))) {
        isDone = false
        continue
      }
      dirty[slot] = 0
    }
  }
  if (hasMoved && list.visibleSet.ySorted) list.visibleSet.mustReorder = true
  return isDone
}
