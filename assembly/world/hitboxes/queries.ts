// What the facade asks about hitboxes. Each query returns how many it has listed in `foundHitboxes`, oldest first.
import { IntList, roomFor } from '../../core/collections'
import { flags, treeOf } from '../../core/columns'
import { propagate } from '../../core/propagate'
import { keysFor, sortByKeys } from '../../core/sort'
import { F64, I32, newF64, resize, toReal } from '../../target'
import { OTHER_ID, OTHER_NODE, OTHER_SERIAL, PAIR_WORDS, WATCHER_ID, WATCHER_NODE, WATCHER_SERIAL } from './abi'
import { distanceTo } from './overlap'
import { liveCount, placeStaleHitboxes, setBox, setCircle } from './placement'
import { bounds, FILTER, filters, GRID, links, NODE, ROW, rowCount, SERIAL, WATCHED_LAYERS, X, Y } from './rows'
import { beginSearch, endSearch, finders, found, searchAround } from './search'

const FIRST_SEARCH_RADIUS = 16.0
/** Past this, a search for the nearest looks everywhere at once. */
const LAST_SEARCH_RADIUS = 65536.0

const NO_LIMIT = 0x7fffffff

/** Indices into `found`. */
const order = new IntList()
let pairs: F64 = newF64(0)

export function foundHitboxes(): I32 {
  return found.data
}

export function hitboxPairs(): F64 {
  return pairs
}

export function nodeOfHitbox(id: i32): i32 {
  return links[(id << ROW) + NODE]
}

function catchUp(): void {
  propagate()
  placeStaleHitboxes()
}

function serialOf(id: i32): f64 {
  return bounds[(id << ROW) + SERIAL]
}

function findOverlapping(probe: i32, tree: i32, mask: i32): void {
  beginSearch(NO_LIMIT)
  searchAround(probe, tree, mask)
  endSearch()
}

function findInOrder(probe: i32, tree: i32, mask: i32): i32 {
  findOverlapping(probe, tree, mask)
  const keys = keysFor(found.length)
  for (let i = 0; i < found.length; i++) keys[i] = serialOf(found.data[i])
  sortByKeys(found.data, 0, found.length)
  return found.length
}

/** Sorts `order` by the serials of the hitboxes that it points to. */
function sortOrderBy(hitboxes: I32): void {
  const keys = keysFor(order.length)
  const indices = order.data
  for (let i = 0, count = order.length; i < count; i++) keys[i] = serialOf(hitboxes[indices[i]])
  sortByKeys(indices, 0, order.length)
}

function probeAt(x: f64, y: f64): void {
  catchUp()
  bounds[X] = x
  bounds[Y] = y
}

export function hitboxesInCircle(tree: i32, mask: i32, x: f64, y: f64, radius: f64): i32 {
  probeAt(x, y)
  setCircle(0, radius)
  return findInOrder(0, tree, mask)
}

export function hitboxesInBox(tree: i32, mask: i32, x: f64, y: f64, halfWidth: f64, halfHeight: f64): i32 {
  probeAt(x, y)
  setBox(0, halfWidth, 0.0, 0.0, halfHeight)
  return findInOrder(0, tree, mask)
}

export function hitboxesOnHitbox(id: i32, mask: i32): i32 {
  catchUp()
  return links[(id << ROW) + GRID] === 0 ? 0 : findInOrder(id, treeOf[nodeOfHitbox(id)], mask)
}

/** Returns the id of the nearest hitbox that is not on the node `excluded`, or 0. The oldest wins a tie. */
export function nearestHitbox(tree: i32, mask: i32, x: f64, y: f64, maxDistance: f64, excluded: i32): i32 {
  probeAt(x, y)
  links[NODE] = excluded
  found.length = 0
  for (let radius = 0.0; found.length === 0;) {
    radius = Math.min(maxDistance, radius < LAST_SEARCH_RADIUS ? radius * 2.0 + FIRST_SEARCH_RADIUS : Infinity)
    setCircle(0, radius)
    findOverlapping(0, tree, mask)
    if (radius === maxDistance) break
  }
  links[NODE] = 0
  let nearest = 0
  let least = Infinity
  for (let i = 0; i < found.length; i++) {
    const id = found.data[i]
    const at = id << ROW
    const distance = distanceTo(at, x - bounds[at + X], y - bounds[at + Y])
    if (distance > least || (distance === least && serialOf(id) > serialOf(nearest))) continue
    nearest = id
    least = distance
  }
  return nearest
}

/** Lists in `hitboxPairs`, by rising serials, what each running watcher overlaps. Returns how many, or -1 past `most`. */
export function pairHitboxes(tree: i32, runBit: i32, most: i32): i32 {
  if (liveCount === 0) return 0
  catchUp()
  beginSearch(most)
  const watching = filters
  for (let id = 1, end = rowCount; id < end; id++) {
    const mask = watching[id * FILTER + WATCHED_LAYERS]
    if (mask === 0 || links[(id << ROW) + GRID] === 0) continue
    const slot = nodeOfHitbox(id)
    if (treeOf[slot] === tree && flags[slot] & runBit && found.length <= most) searchAround(id, tree, mask)
  }
  endSearch()
  if (found.length > most) return -1
  writePairs()
  return found.length
}

function writePairs(): void {
  const count = found.length
  order.reserve(count)
  order.length = count
  for (let i = 0; i < count; i++) order.data[i] = i
  sortOrderBy(found.data)
  sortOrderBy(finders.data)
  if (count * PAIR_WORDS > pairs.length) pairs = resize(pairs, roomFor(count * PAIR_WORDS))
  const words = pairs
  for (let i = 0, at = 0; i < count; i++, at += PAIR_WORDS) {
    const watcher = finders.data[order.data[i]]
    const other = found.data[order.data[i]]
    words[at + WATCHER_SERIAL] = serialOf(watcher)
    words[at + OTHER_SERIAL] = serialOf(other)
    words[at + WATCHER_NODE] = toReal(nodeOfHitbox(watcher))
    words[at + WATCHER_ID] = toReal(watcher)
    words[at + OTHER_NODE] = toReal(nodeOfHitbox(other))
    words[at + OTHER_ID] = toReal(other)
  }
}
