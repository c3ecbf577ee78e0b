// A hitbox's life on its node. A change only lists it, and it is placed again when somebody looks.
import { MOVED, TURNED } from '../../abi'
import { BLOCK, NEW_AXES, SLOT_SHIFT } from '../../core/changes'
import { IntList } from '../../core/collections'
import { axes, capacity, origin, treeOf } from '../../core/columns'
import { bit, blockHas, I32, newI32, resize } from '../../target'
import { CELL_SHIFT, enterGrid, grids, leaveGrid, moveInGrid, wrap } from './grid'
import { TURNED_BOX, UPRIGHT_BOX } from './overlap'
import { addRow, ARM_X, ARM_Y, bounds, ENABLED, FILTER, filters, GRID, HALF_HEIGHT, HALF_WIDTH } from './rows'
import { links, NEXT_ON_NODE, NODE, OFFSET_X, OFFSET_Y, RADIUS, REACH_X, REACH_Y, ROW, SERIAL, shapes } from './rows'
import { LAYER, SPOT, spots, STALE, STEP_X, STEP_Y, UX, UY, VX, VY, WATCHED_LAYERS, X, Y } from './rows'

/** By slot. It ends at the last node that has had a hitbox, or later. */
let firstOnNode: I32 = newI32(0)
/** It has room for every hitbox. */
const stale = new IntList()
const spare = new IntList()
export let liveCount: i32 = 0
let serials: f64 = 0.0

function markStale(id: i32, marks: i32): void {
  if (links[(id << ROW) + STALE] === 0) stale.push(id)
  links[(id << ROW) + STALE] |= marks
}

function renewSerial(id: i32): void {
  serials += 1.0
  bounds[(id << ROW) + SERIAL] = serials
}

function firstOn(slot: i32): i32 {
  return slot < firstOnNode.length ? firstOnNode[slot] : 0
}

/** Returns the id of a new hitbox, which lives as long as the node. Give it a shape and a filter next. */
export function createHitbox(slot: i32): i32 {
  if (slot >= firstOnNode.length) firstOnNode = resize(firstOnNode, capacity)
  const id = spare.length > 0 ? spare.pop() : addRow()
  stale.reserve(id)
  links[(id << ROW) + NODE] = slot
  links[(id << ROW) + NEXT_ON_NODE] = firstOnNode[slot]
  firstOnNode[slot] = id
  liveCount++
  renewSerial(id)
  return id
}

/** A negative radius makes it a box. */
export function shapeHitbox(id: i32, x: f64, y: f64, width: f64, height: f64, radius: f64): void {
  const at = id << ROW
  shapes[at + OFFSET_X] = x
  shapes[at + OFFSET_Y] = y
  shapes[at + HALF_WIDTH] = radius < 0.0 ? width * 0.5 : radius
  shapes[at + HALF_HEIGHT] = radius < 0.0 ? height * 0.5 : -1.0
  markStale(id, TURNED)
}

export function filterHitbox(id: i32, layer: i32, watchedLayers: i32, enabled: i32): void {
  if (enabled === 0) renewSerial(id)
  filters[id * FILTER + LAYER] = layer
  filters[id * FILTER + WATCHED_LAYERS] = watchedLayers
  filters[id * FILTER + ENABLED] = enabled
  markStale(id, TURNED)
}

/** Call as a node leaves its tree. */
export function withdrawHitboxes(slot: i32): void {
  for (let id = firstOn(slot); id !== 0; id = links[(id << ROW) + NEXT_ON_NODE]) {
    leaveGrid(id)
    renewSerial(id)
  }
}

/** Call as a node outside a tree is freed. */
export function releaseHitboxes(slot: i32): void {
  for (let id = firstOn(slot); id !== 0; id = links[(id << ROW) + NEXT_ON_NODE]) {
    links[(id << ROW) + NODE] = 0
    firstOnNode[slot] = 0
    spare.push(id)
    liveCount--
  }
}

/** Whether any slot of the block from `first` may have a hitbox. */
export function mayHaveHitboxes(first: i32): bool {
  if (liveCount === 0 || first >= firstOnNode.length) return false
  return first + BLOCK > firstOnNode.length || !blockHas(firstOnNode, first, 0)
}

/** Takes in a chunk of changes. */
export function noteMovedHitboxes(entries: I32, start: i32, end: i32): void {
  if (liveCount === 0) return
  const firsts = firstOnNode
  const slotsEnd = firsts.length
  const chains = links
  const ids = stale.data
  let count = stale.length
  for (let i = start; i < end; i++) {
    const marks = entries[i] & (MOVED | NEW_AXES)
    const slot = entries[i] >> SLOT_SHIFT
    if (marks === 0 || slot >= slotsEnd) continue
    for (let id = firsts[slot]; id !== 0; id = chains[(id << ROW) + NEXT_ON_NODE]) {
      const known = chains[(id << ROW) + STALE]
      if (known === 0) ids[count++] = id
      chains[(id << ROW) + STALE] = known | marks
    }
  }
  stale.length = count
}

/** Call after `propagate`. */
export function placeStaleHitboxes(): void {
  const ids = stale.data
  const chains = links
  const boxes = bounds
  const places = spots
  const origins = origin
  let grid = 0
  let stepsPerPixel = 0.0
  // Those that have changed cell gather at the front of the list, with no branch on which do.
  let strayed = 0
  for (let i = 0, count = stale.length; i < count; i++) {
    const id = ids[i]
    const at = id << ROW
    const slot = chains[at + NODE]
    const hasOnlyMoved = chains[at + STALE] === MOVED && chains[at + GRID] !== 0
    chains[at + STALE] = 0
    if (!hasOnlyMoved) reshape(at, slot)
    const x = origins[slot * 2] + boxes[at + ARM_X]
    const y = origins[slot * 2 + 1] + boxes[at + ARM_Y]
    boxes[at + X] = x
    boxes[at + Y] = y
    // Scales can multiply up past the largest number.
    if (!(Math.abs(x + y) + boxes[at + REACH_X] + boxes[at + REACH_Y] < Infinity)) {
      leaveGrid(id)
    } else if (!hasOnlyMoved && !fileAnew(id, slot)) {
      // It may have taken over an empty grid, and changed its size.
      grid = 0
    } else {
      if (chains[at + GRID] !== grid) {
        grid = chains[at + GRID]
        stepsPerPixel = grids[grid - 1].stepsPerPixel
      }
      const stepX = inline.always(wrap(Math.floor(x * stepsPerPixel)))
      const stepY = inline.always(wrap(Math.floor(y * stepsPerPixel)))
      const changedBits = (stepX ^ places[id * SPOT + STEP_X]) | (stepY ^ places[id * SPOT + STEP_Y])
      places[id * SPOT + STEP_X] = stepX
      places[id * SPOT + STEP_Y] = stepY
      ids[strayed] = id
      strayed += bit(changedBits >> CELL_SHIFT !== 0)
    }
  }
  for (let i = 0; i < strayed; i++) moveInGrid(ids[i])
  stale.length = 0
}

/** Puts a reshaped hitbox in the grid that suits it, or in none. Returns true if it was there already. */
function fileAnew(id: i32, slot: i32): bool {
  if (treeOf[slot] !== 0 && filters[id * FILTER + ENABLED] !== 0) {
    return enterGrid(id, treeOf[slot], filters[id * FILTER + LAYER])
  }
  leaveGrid(id)
  return false
}

function reshape(at: i32, slot: i32): void {
  const a = axes[slot * 4]
  const b = axes[slot * 4 + 1]
  const c = axes[slot * 4 + 2]
  const d = axes[slot * 4 + 3]
  bounds[at + ARM_X] = a * shapes[at + OFFSET_X] + c * shapes[at + OFFSET_Y]
  bounds[at + ARM_Y] = b * shapes[at + OFFSET_X] + d * shapes[at + OFFSET_Y]
  const width = shapes[at + HALF_WIDTH]
  const height = shapes[at + HALF_HEIGHT]
  if (height < 0.0) setCircle(at, width * Math.sqrt(Math.max(a * a + b * b, c * c + d * d)))
  else setBox(at, a * width, b * width, c * height, d * height)
}

export function setCircle(at: i32, radius: f64): void {
  bounds[at + RADIUS] = radius
  bounds[at + REACH_X] = radius
  bounds[at + REACH_Y] = radius
}

export function setBox(at: i32, ux: f64, uy: f64, vx: f64, vy: f64): void {
  shapes[at + UX] = ux
  shapes[at + UY] = uy
  shapes[at + VX] = vx
  shapes[at + VY] = vy
  bounds[at + RADIUS] = uy === 0.0 && vx === 0.0 ? UPRIGHT_BOX : TURNED_BOX
  bounds[at + REACH_X] = Math.abs(ux) + Math.abs(vx)
  bounds[at + REACH_Y] = Math.abs(uy) + Math.abs(vy)
}
