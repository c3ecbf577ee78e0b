// Godot's draw walk, run over only the nodes to be drawn and their ancestors.
import { BEHIND_PARENT, IRREGULAR, MAX_DEPTH, Y_SORT } from '../abi'
import { IntList } from '../collections'
import * as columns from '../columns'
import { axes, capacity, itemParent, look, origin, ownLayer, z } from '../columns'
import { keysFor, sortByKeys } from '../sort'
import { F64, I32, newI32, newU8, resize, toReal, U8 } from '../target'
import { basis, computeBasis } from '../transform'
import { sortInTreeOrder } from '../tree-order'

/** Heights closer than one step keep tree order. */
const Y_STEPS_PER_PIXEL = 1024.0
const Y_KEY_LIMIT = 1.0e15

// A node's part in the pruned tree. The walk resets each to ABSENT as it passes.
const ABSENT = 0
const ANCESTOR = 1
const DRAWN = 2

let role: U8 = newU8(0)
let firstKept: I32 = newI32(0)
let nextKept: I32 = newI32(0)
const roots = new IntList()
/** A stack of the y-sorted lists being walked: slots to draw, and the negated slots of branches to walk. */
const sorted = new IntList()
/** The sort's keys, with room for every item of `sorted`. */
let yKeys: F64 = keysFor(0)
let usedYSort: bool = false

/** The result of `arrange`, back to front. */
export const drawOrder = new IntList()

/**
 * Fills `drawOrder` from slots of one layer, given in tree order. With `byY`, the layer's topmost branches go by their
 * y. Returns whether the order depends on where the nodes are.
 */
export function arrange(slots: IntList, byY: bool): bool {
  if (!byY && copyIfRegular(slots)) return false
  if (role.length < capacity) {
    role = resize(role, capacity)
    firstKept = resize(firstKept, capacity)
    nextKept = resize(nextKept, capacity)
  }
  usedYSort = false
  roots.length = 0
  drawOrder.length = 0
  drawOrder.reserve(slots.length)
  const isZMixed = keepAll(slots)
  reverse(roots)
  sortInTreeOrder(roots)
  // Each item stands for nodes of its own to draw, except that a list's walked branch holds the list above it.
  sorted.reserve(slots.length + MAX_DEPTH)
  yKeys = keysFor(slots.length)
  if (byY) walkRootsByY()
  else for (let i = 0; i < roots.length; i++) walk(roots.data[i])
  if (isZMixed) sortByZ()
  return usedYSort
}

function sortByZ(): void {
  const keys = keysFor(drawOrder.length)
  const slots = drawOrder.data
  const depths = z
  for (let i = 0, count = drawOrder.length; i < count; i++) keys[i] = toReal(depths[slots[i]])
  sortByKeys(slots, 0, drawOrder.length)
}

/** Most layers draw in plain tree order, which needs no walk. Returns whether this is one. */
function copyIfRegular(slots: IntList): bool {
  drawOrder.reserve(slots.length)
  const from = slots.data
  const to = drawOrder.data
  const looks = look
  for (let i = 0, count = slots.length; i < count; i++) {
    const slot = from[i]
    if (looks[slot] & IRREGULAR) return false
    to[i] = slot
  }
  drawOrder.length = slots.length
  return true
}

function reverse(list: IntList): void {
  for (let low = 0, high = list.length - 1; low < high; low++, high--) {
    const slot = list.data[low]
    list.data[low] = list.data[high]
    list.data[high] = slot
  }
}

/** Makes the pruned tree. Returns whether the nodes differ in z. */
function keepAll(list: IntList): bool {
  const slots = list.data
  const roles = role
  const firsts = firstKept
  const nexts = nextKept
  const parents = itemParent
  const ownLayers = ownLayer
  const depths = z
  const anyZ = list.length > 0 ? depths[slots[0]] : 0
  let otherZ = 0
  // Backwards, so that prepending leaves siblings in index order.
  for (let i = list.length - 1; i >= 0; i--) {
    let slot = slots[i]
    otherZ |= depths[slot] ^ anyZ
    const isKnown = roles[slot] !== ABSENT
    roles[slot] = DRAWN
    if (isKnown) continue
    firsts[slot] = 0
    for (;;) {
      const above = parents[slot]
      // A node that names its layer takes no part in its parent's order.
      if (above === 0 || ownLayers[slot] !== 0) {
        roots.push(slot)
        break
      }
      const hasParent = roles[above] !== ABSENT
      nexts[slot] = hasParent ? firsts[above] : 0
      firsts[above] = slot
      if (hasParent) break
      roles[above] = ANCESTOR
      slot = above
    }
  }
  return otherZ !== 0
}

function emit(slot: i32): void {
  if (role[slot] === DRAWN) drawOrder.data[drawOrder.length++] = slot
  role[slot] = ABSENT
}

function walk(slot: i32): void {
  if (firstKept[slot] === 0) emit(slot)
  else if (look[slot] & Y_SORT) walkByY(slot)
  else walkByIndex(slot)
}

function walkByIndex(slot: i32): void {
  for (let child = firstKept[slot]; child !== 0; child = nextKept[child]) if (look[child] & BEHIND_PARENT) walk(child)
  emit(slot)
  for (let child = firstKept[slot]; child !== 0; child = nextKept[child]) if (role[child] !== ABSENT) walk(child)
}

function walkByY(top: i32): void {
  const start = sorted.length
  gather(top, start, 0.0, 1.0, 0.0)
  walkSorted(start)
}

function walkRootsByY(): void {
  for (let i = 0; i < roots.length; i++) {
    const slot = roots.data[i]
    if (look[slot] & Y_SORT) gather(slot, 0, axes[slot * 4 + 1], axes[slot * 4 + 3], origin[slot * 2 + 1])
    else enlist(-slot, 0, origin[slot * 2 + 1])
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

function keyOf(y: f64): f64 {
  const key = Math.floor(y * Y_STEPS_PER_PIXEL + 0.5)
  return Math.abs(key) < Y_KEY_LIMIT ? key : key < 0.0 ? -Y_KEY_LIMIT : Y_KEY_LIMIT
}

function enlist(item: i32, start: i32, y: f64): void {
  yKeys[sorted.length - start] = keyOf(y)
  sorted.data[sorted.length++] = item
}

/** Lists a y-sorting node and its children. (b, d, y) is the y row of its transform within the outermost one. */
function gather(slot: i32, start: i32, b: f64, d: f64, y: f64): void {
  if (role[slot] === DRAWN) enlist(slot, start, y)
  const roles = role
  const firsts = firstKept
  const nexts = nextKept
  const looks = look
  const position = columns.position
  const keys = yKeys
  const items = sorted.data
  let count = sorted.length
  roles[slot] = ABSENT
  for (let child = firsts[slot]; child !== 0; child = nexts[child]) {
    const childY = b * position[child * 2] + d * position[child * 2 + 1] + y
    if (looks[child] & Y_SORT) {
      sorted.length = count
      computeBasis(child)
      gather(child, start, b * basis[0] + d * basis[1], b * basis[2] + d * basis[3], childY)
      count = sorted.length
      continue
    }
    // A leaf is finished here, in tree order, where its rows are at hand.
    const isLeaf = firsts[child] === 0
    if (isLeaf) roles[child] = ABSENT
    keys[count - start] = inline.always(keyOf(childY))
    items[count++] = isLeaf ? child : -child
  }
  sorted.length = count
}
