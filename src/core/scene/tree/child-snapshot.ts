// Reads a parent's children, without making a loop that edits and reads them by turns quadratic.
import { kernel, views } from '../../kernel/index.ts'
import type { Node } from '../nodes/node.ts'
import { familyOf, type NodeRecord } from '../nodes/record.ts'
import { lazyArray } from './lazy-array.ts'
import { frozenNodes, OrderedList } from './ordered-list.ts'
import { indexIn, recordAt, recordsOf, type Rope } from './rope.ts'
import { childInSlot, childRecords } from './slot-table.ts'

/** A walk over fewer siblings than this is cheaper than a rope. */
const LONG_WALK = 64
/** How often a long list is copied in one frame, before its reader is taken for a loop. */
const MOST_COPIES = 8

const listOf = (parent: NodeRecord): OrderedList => (familyOf(parent).snapshot ??= new OrderedList())
const childRope = (parent: NodeRecord): Rope => listOf(parent).search(childRecords, parent)

/** Call when a child is added or removed, and both before and after it moves. */
export function noteChildEdit(parent: NodeRecord, child: NodeRecord): void {
  parent.family?.snapshot?.toggle(child)
}

export function dropChildSnapshot(parent: NodeRecord): void {
  if (parent.family) parent.family.snapshot = null
}

export function childAt(parent: NodeRecord, index: number): Node {
  const isNearEnd = Math.min(index, views.childCount[parent.slot] - index) < LONG_WALK
  return isNearEnd
    ? childInSlot(parent, kernel.childAt(parent.slot, index)).node
    : recordAt(childRope(parent), index).node
}

export function indexOfChild(parent: NodeRecord, child: NodeRecord): number {
  if (views.childCount[parent.slot] > LONG_WALK) return indexIn(childRope(parent), child)
  let index = 0
  for (let slot = views.firstChild[parent.slot]; slot !== child.slot; slot = views.nextSibling[slot]) index++
  return index
}

/** A snapshot. It is a plain array, except in a loop such as `while (children.length > 0) children[0].free()`. */
export function childrenOf(parent: NodeRecord): readonly Node[] {
  const list = listOf(parent)
  if (list.nodes) return list.nodes
  const isLoop = views.childCount[parent.slot] > LONG_WALK && list.countCopy(parent.core?.clock.frames) > MOST_COPIES
  return (list.nodes = isLoop ? nodesOf(childRope(parent)) : frozenNodes(childRecords(parent)))
}

/** No edit changes a rope, so this stays true however late it is read. */
function nodesOf(rope: Rope): readonly Node[] {
  return lazyArray(
    rope.length,
    (index) => recordAt(rope, index).node,
    () => recordsOf(rope).map((record) => record.node),
  )
}
