// Godot's draw walk, run over only the nodes to be drawn and their ancestors.
import { BEHIND_PARENT, IRREGULAR, Y_SORT } from '../abi'
import { IntList } from '../collections'
import { axes, capacity, itemParent, look, origin, ownLayer, position, z } from '../columns'
import { keysFor, sortByKeys } from '../sort'
import { I32, newI32, newU8, resize, toReal, U8 } from '../target'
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
/** A stack of the y-sorted lists being walked. */
const sorted = new IntList()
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
  // Backwards, so that prepending leaves siblings in index order.
  for (let i = slots.length - 1; i >= 0; i--) keep(slots.data[i], DRAWN)
  reverse(roots)
  sortInTreeOrder(roots)
  if (byY) walkRootsByY()
  else for (let i = 0; i < roots.length; i++) walk(roots.data[i])

  const keys = keysFor(drawOrder.length)
  for (let i = 0; i < drawOrder.length; i++) keys[i] = toReal(z[drawOrder.data[i]])
  sortByKeys(drawOrder.data, 0, drawOrder.length)
  return usedYSort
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

function keep(slot: i32, part: i32): void {
  const known = role[slot] !== ABSENT
  role[slot] = part
  if (known) return
  firstKept[slot] = 0
  const above = itemParent[slot]
  // A node that names its layer takes no part in its parent's order.
  if (above === 0 || ownLayer[slot] !== 0) {
    roots.push(slot)
    return
  }
  if (role[above] === ABSENT) keep(above, ANCESTOR)
  nextKept[slot] = firstKept[above]
  firstKept[above] = slot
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
    else enlist(slot, 0, origin[slot * 2 + 1])
  }
  walkSorted(0)
}

/** Sorts and walks what has been listed from `start` on. */
function walkSorted(start: i32): void {
  usedYSort = true
  const end = sorted.length
  sortByKeys(sorted.data, start, end - start)
  for (let i = start; i < end; i++) {
    const slot = sorted.data[i]
    if (firstKept[slot] === 0 || look[slot] & Y_SORT) emit(slot)
    else walkByIndex(slot)
  }
  sorted.length = start
}

function enlist(slot: i32, start: i32, y: f64): void {
  const index = sorted.length - start
  const key = Math.floor(y * Y_STEPS_PER_PIXEL + 0.5)
  keysFor(index + 1)[index] = Math.abs(key) < Y_KEY_LIMIT ? key : key < 0.0 ? -Y_KEY_LIMIT : Y_KEY_LIMIT
  sorted.push(slot)
}

/** Lists a y-sorting node and its children. (b, d, y) is the y row of its transform within the outermost one. */
function gather(slot: i32, start: i32, b: f64, d: f64, y: f64): void {
  enlist(slot, start, y)
  for (let child = firstKept[slot]; child !== 0; child = nextKept[child]) {
    const childY = b * position[child * 2] + d * position[child * 2 + 1] + y
    if (look[child] & Y_SORT) {
      computeBasis(child)
      gather(child, start, b * basis[0] + d * basis[1], b * basis[2] + d * basis[3], childY)
    } else {
      enlist(child, start, childY)
    }
  }
}
