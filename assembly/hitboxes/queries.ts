// What the facade asks about hitboxes. Each query returns how many it has listed in `foundHitboxes`, oldest first.
import { IntList, roomFor } from '../collections'
import { flags, treeOf } from '../columns'
import { propagate } from '../propagate'
import { keysFor, sortByKeys } from '../sort'
import { F64, I32, newF64, resize, toReal } from '../target'
import { findOverlapping, found } from './grid'
import { distanceTo } from './overlap'
import { liveCount, placeStaleHitboxes, setBox, setCircle } from './placement'
import { bounds, FILTER, filters, GRID, links, NODE, ROW, rowCount, SERIAL, WATCHED_LAYERS, X, Y } from './rows'

const FIRST_SEARCH_RADIUS = 16.0
/** Past this, a search for the nearest looks everywhere at once. */
const LAST_SEARCH_RADIUS = 65536.0

const PAIR_WORDS = 6

const watchers = new IntList()
let pairs: F64 = newF64(0)

export function foundHitboxes(): I32 {
  return found.data
}

/** For each pair: the serials of the watcher and of the other, the watcher's node and id, and the other's. */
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

function sortBySerial(ids: IntList): void {
  if (ids.length < 2) return
  const keys = keysFor(ids.length)
  for (let i = 0; i < ids.length; i++) keys[i] = serialOf(ids.data[i])
  sortByKeys(ids.data, 0, ids.length)
}

function findInOrder(probe: i32, tree: i32, mask: i32): i32 {
  findOverlapping(probe, tree, mask)
  sortBySerial(found)
  return found.length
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
  watchers.length = 0
  for (let id = 1; id < rowCount; id++) {
    if (filters[id * FILTER + WATCHED_LAYERS] === 0 || links[(id << ROW) + GRID] === 0) continue
    const slot = links[(id << ROW) + NODE]
    if (treeOf[slot] === tree && flags[slot] & runBit) watchers.push(id)
  }
  sortBySerial(watchers)
  let at = 0
  for (let i = 0; i < watchers.length; i++) {
    const id = watchers.data[i]
    const end = at + findInOrder(id, tree, filters[id * FILTER + WATCHED_LAYERS]) * PAIR_WORDS
    if (end > most * PAIR_WORDS) return -1
    if (end > pairs.length) pairs = resize(pairs, roomFor(end))
    for (let other = 0; at < end; at += PAIR_WORDS, other++) {
      pairs[at] = serialOf(id)
      pairs[at + 1] = serialOf(found.data[other])
      pairs[at + 2] = toReal(nodeOfHitbox(id))
      pairs[at + 3] = toReal(id)
      pairs[at + 4] = toReal(nodeOfHitbox(found.data[other]))
      pairs[at + 5] = toReal(found.data[other])
    }
  }
  return at / PAIR_WORDS
}
