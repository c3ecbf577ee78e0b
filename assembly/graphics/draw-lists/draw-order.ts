// Godot's draw walk, run over only the nodes to be drawn and their ancestors.
import { BEHIND_PARENT, IRREGULAR, MAX_DEPTH, Y_SORT } from '../../abi'
import { IntList } from '../../core/collections'
import { axes, drawFlags, origin, position, z } from '../../core/columns'
import { keysFor, sortByKeys } from '../../core/sort'
import { basis, computeBasis } from '../../core/transform'
import { copyInts, F64, toReal, writeHeightKeys } from '../../target'
import { END, FIRST_CHILD, NEXT, prune, roots, SLOT, START, vertices } from './pruned-tree'

/** A shorter range is copied sooner by a loop than by a call. */
const LONG_RANGE = 64
/** Heights that are closer than a pixel over this keep tree order. */
const STEPS = 1024.0

/** Whether the last order that `arrange` made depends on where the nodes are. */
export let usedYSort: bool = false

const drawOrder = new IntList()
/** The slots being arranged. */
let drawn: IntList = drawOrder
/** A stack of the y-sorted lists being walked: slots to draw, and the negated vertices of branches to walk. */
const sorted = new IntList()
/** The sort's keys, with room for every item of `sorted`. */
let yKeys: F64 = keysFor(0)

/**
 * Returns slots of one layer, given in tree order, from back to front: the same list if that is their order anyway.
 * With `byY`, the layer's topmost branches go by their y.
 */
export function arrange(slots: IntList, byY: bool): IntList {
  usedYSort = false
  if (!byY && isRegular(slots)) return slots
  drawn = slots
  drawOrder.length = 0
  drawOrder.reserve(slots.length)
  const isZMixed = prune(slots)
  // Each item stands for nodes of its own to draw, except that a list's walked branch holds the list above it.
  sorted.reserve(slots.length + MAX_DEPTH)
  yKeys = keysFor(slots.length)
  if (byY) walkRootsByY()
  else for (let i = 0; i < roots.length; i++) walk(roots.data[i])
  if (isZMixed) sortByZ()
  return drawOrder
}

function sortByZ(): void {
  const keys = keysFor(drawOrder.length)
  const slots = drawOrder.data
  const depths = z
  for (let i = 0, count = drawOrder.length; i < count; i++) keys[i] = toReal(depths[slots[i]])
  sortByKeys(slots, 0, drawOrder.length)
}

/** Most layers draw in plain tree order, which needs no walk. */
function isRegular(list: IntList): bool {
  const slots = list.data
  const allFlags = drawFlags
  for (let i = 0, count = list.length; i < count; i++) if (allFlags[slots[i]] & IRREGULAR) return false
  return true
}

function field(vertex: i32, offset: i32): i32 {
  return vertices.data[vertex + offset]
}

/** Draws those of a vertex's own nodes whose `drawFlags` has these values in these bits. */
function emit(vertex: i32, bits: i32, values: i32): void {
  const slots = drawn.data
  const order = drawOrder.data
  const allFlags = drawFlags
  let count = drawOrder.length
  for (let i = field(vertex, START), end = field(vertex, END); i < end; i++) {
    if ((allFlags[slots[i]] & bits) === values) order[count++] = slots[i]
  }
  drawOrder.length = count
}

function walk(vertex: i32): void {
  if (sortsByY(vertex)) walkByY(vertex)
  else walkByIndex(vertex)
}

function sortsByY(vertex: i32): bool {
  return field(vertex, FIRST_CHILD) !== 0 && (drawFlags[field(vertex, SLOT)] & Y_SORT) !== 0
}

function walkByIndex(vertex: i32): void {
  walkChildren(vertex, BEHIND_PARENT)
  emit(vertex, 0, 0)
  walkChildren(vertex, 0)
}

/** `side` is BEHIND_PARENT or 0. */
function walkChildren(vertex: i32, side: i32): void {
  for (let child = field(vertex, FIRST_CHILD); child !== 0; child = field(child, NEXT)) {
    if (field(child, FIRST_CHILD) === 0) emit(child, BEHIND_PARENT, side)
    else if ((drawFlags[field(child, SLOT)] & BEHIND_PARENT) === side) walk(child)
  }
}

function walkByY(top: i32): void {
  const start = sorted.length
  gather(top, start, 0.0, 1.0, 0.0)
  walkSorted(start)
}

function walkRootsByY(): void {
  for (let i = 0; i < roots.length; i++) {
    const root = roots.data[i]
    const slot = field(root, SLOT)
    if (sortsByY(root)) gather(root, 0, axes[slot * 4 + 1], axes[slot * 4 + 3], origin[slot * 2 + 1])
    else enlist(root, field(root, FIRST_CHILD) !== 0, 0, origin, 0.0, 1.0, 0.0)
  }
  walkSorted(0)
}

/** Sorts and walks what has been listed from `start` on. */
function walkSorted(start: i32): void {
  usedYSort = true
  const end = sorted.length
  const items = sorted.data
  const order = drawOrder.data
  sortByKeys(items, start, end - start)
  let count = drawOrder.length
  for (let i = start; i < end; i++) {
    const item = items[i]
    if (item > 0) {
      order[count++] = item
    } else {
      drawOrder.length = count
      walkByIndex(-item)
      count = drawOrder.length
    }
  }
  drawOrder.length = count
  sorted.length = start
}

/** Lists a vertex's own nodes, or else its whole branch, by the y of their `points` under the row (b, d, y). */
function enlist(vertex: i32, asBranch: bool, start: i32, points: F64, b: f64, d: f64, y: f64): void {
  const at = sorted.length
  const count = asBranch ? 1 : field(vertex, END) - field(vertex, START)
  const items = sorted.data
  const slots = drawn.data
  if (asBranch) items[at] = field(vertex, SLOT)
  else if (count > LONG_RANGE) copyInts(items, at, slots, field(vertex, START), count)
  else for (let i = 0, from = field(vertex, START); i < count; i++) items[at + i] = slots[from + i]
  writeHeightKeys(yKeys, at - start, items, at, count, points, b * STEPS, d * STEPS, y * STEPS + 0.5)
  if (asBranch) items[at] = -vertex
  sorted.length = at + count
}

/** Lists a y-sorting node and its children. (b, d, y) is the y row of its transform within the outermost one. */
function gather(vertex: i32, start: i32, b: f64, d: f64, y: f64): void {
  enlist(vertex, false, start, position, 0.0, 0.0, y)
  for (let child = field(vertex, FIRST_CHILD); child !== 0; child = field(child, NEXT)) {
    if (!sortsByY(child)) {
      enlist(child, field(child, FIRST_CHILD) !== 0, start, position, b, d, y)
      continue
    }
    const slot = field(child, SLOT)
    const childY = b * position[slot * 2] + d * position[slot * 2 + 1] + y
    computeBasis(slot)
    gather(child, start, b * basis[0] + d * basis[1], b * basis[2] + d * basis[3], childY)
  }
}
