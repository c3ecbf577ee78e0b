// A hitbox's life on its node. A change only lists it, and it is placed again when somebody looks.
import { SLOT_SHIFT } from '../changes'
import { IntList } from '../collections'
import { axes, capacity, origin, treeOf } from '../columns'
import { I32, newI32, resize } from '../target'
import { enterGrid, leaveGrid } from './grid'
import { BOX } from './overlap'
import { addRow, ENABLED, HALF_HEIGHT, HALF_WIDTH, LAYER, LINK, links, NEXT_ON_NODE, NODE, OFFSET_X } from './rows'
import { OFFSET_Y, OWN_RADIUS, RADIUS, REACH_X, REACH_Y, SERIAL, SHAPE, shapes, STALE } from './rows'
import { UX, UY, VX, VY, WATCHED_LAYERS, X, Y } from './rows'

/** By slot. It ends at the last node that has had a hitbox, or later. */
let firstOnNode: I32 = newI32(0)
const stale = new IntList()
const spare = new IntList()
export let liveCount: i32 = 0
let serials: f64 = 0.0

function markStale(id: i32): void {
  if (links[id * LINK + STALE] === 0) stale.push(id)
  links[id * LINK + STALE] = 1
}

function renewSerial(id: i32): void {
  serials += 1.0
  shapes[(id << SHAPE) + SERIAL] = serials
}

function firstOn(slot: i32): i32 {
  return slot < firstOnNode.length ? firstOnNode[slot] : 0
}

/** Returns the id of a new hitbox, which lives as long as the node. Give it a shape and a filter next. */
export function createHitbox(slot: i32): i32 {
  if (slot >= firstOnNode.length) firstOnNode = resize(firstOnNode, capacity)
  const id = spare.length > 0 ? spare.pop() : addRow()
  links[id * LINK + NODE] = slot
  links[id * LINK + NEXT_ON_NODE] = firstOnNode[slot]
  firstOnNode[slot] = id
  liveCount++
  renewSerial(id)
  return id
}

/** A negative radius makes it a box. */
export function shapeHitbox(id: i32, x: f64, y: f64, width: f64, height: f64, radius: f64): void {
  const at = id << SHAPE
  shapes[at + OFFSET_X] = x
  shapes[at + OFFSET_Y] = y
  shapes[at + HALF_WIDTH] = width * 0.5
  shapes[at + HALF_HEIGHT] = height * 0.5
  shapes[at + OWN_RADIUS] = radius
  markStale(id)
}

export function filterHitbox(id: i32, layer: i32, watchedLayers: i32, enabled: i32): void {
  if (enabled === 0) renewSerial(id)
  links[id * LINK + LAYER] = layer
  links[id * LINK + WATCHED_LAYERS] = watchedLayers
  links[id * LINK + ENABLED] = enabled
  markStale(id)
}

/** Call as a node leaves its tree. */
export function withdrawHitboxes(slot: i32): void {
  for (let id = firstOn(slot); id !== 0; id = links[id * LINK + NEXT_ON_NODE]) {
    leaveGrid(id)
    renewSerial(id)
  }
}

/** Call as a node outside a tree is freed. */
export function releaseHitboxes(slot: i32): void {
  for (let id = firstOn(slot); id !== 0; id = links[id * LINK + NEXT_ON_NODE]) {
    links[id * LINK + NODE] = 0
    firstOnNode[slot] = 0
    spare.push(id)
    liveCount--
  }
}

/** Takes in a chunk of changes. */
export function noteMovedHitboxes(entries: I32, start: i32, end: i32): void {
  if (liveCount === 0) return
  for (let i = start; i < end; i++) {
    for (let id = firstOn(entries[i] >> SLOT_SHIFT); id !== 0; id = links[id * LINK + NEXT_ON_NODE]) markStale(id)
  }
}

/** Call after `propagate`. */
export function placeStaleHitboxes(): void {
  for (let i = 0; i < stale.length; i++) {
    const id = stale.data[i]
    const slot = links[id * LINK + NODE]
    links[id * LINK + STALE] = 0
    const takesPart = treeOf[slot] !== 0 && links[id * LINK + ENABLED] !== 0 && place(id << SHAPE, slot)
    if (takesPart) enterGrid(id, treeOf[slot], links[id * LINK + LAYER])
    else leaveGrid(id)
  }
  stale.length = 0
}

/** Works out the global shape. Returns false if scales have multiplied up past the largest number. */
function place(at: i32, slot: i32): bool {
  const rows = shapes
  const a = axes[slot * 4]
  const b = axes[slot * 4 + 1]
  const c = axes[slot * 4 + 2]
  const d = axes[slot * 4 + 3]
  rows[at + X] = a * rows[at + OFFSET_X] + c * rows[at + OFFSET_Y] + origin[slot * 2]
  rows[at + Y] = b * rows[at + OFFSET_X] + d * rows[at + OFFSET_Y] + origin[slot * 2 + 1]
  const radius = rows[at + OWN_RADIUS]
  const width = rows[at + HALF_WIDTH]
  const height = rows[at + HALF_HEIGHT]
  if (radius < 0.0) setBox(at, a * width, b * width, c * height, d * height)
  else inline.always(setCircle(at, radius * Math.sqrt(Math.max(a * a + b * b, c * c + d * d))))
  return Math.abs(rows[at + X] + rows[at + Y]) + rows[at + REACH_X] + rows[at + REACH_Y] < Infinity
}

export function setCircle(at: i32, radius: f64): void {
  shapes[at + RADIUS] = radius
  shapes[at + REACH_X] = radius
  shapes[at + REACH_Y] = radius
}

export function setBox(at: i32, ux: f64, uy: f64, vx: f64, vy: f64): void {
  shapes[at + RADIUS] = BOX
  shapes[at + UX] = ux
  shapes[at + UY] = uy
  shapes[at + VX] = vx
  shapes[at + VY] = vy
  shapes[at + REACH_X] = Math.abs(ux) + Math.abs(vx)
  shapes[at + REACH_Y] = Math.abs(uy) + Math.abs(vy)
}
