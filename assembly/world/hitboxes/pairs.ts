// Lists what each hitbox with a listener overlaps. The facade compares that with the last step's list.
import { RUNS } from '../../abi'
import { IntList, roomFor } from '../../core/collections'
import * as columns from '../../core/columns'
import { keysFor, sortByKeys } from '../../core/sort'
import { F64, lowBits, newF64, resize } from '../../target'
import { HEARS_BODIES, HEARS_HITBOXES, HITBOX_KIND, SOLID_KINDS } from '../collision/abi'
import { Grid, ROW } from '../collision/grid'
import { LABEL_ID, LABEL_ROUNDING, LABEL_SERIAL, LABEL_SLOT, labels, roundedBoundsTouch } from '../collision/labels'
import { isSearchFull } from '../collision/overlaps'
import { catchUp } from '../collision/placement'
import { collisionWords, pieceOf, World, worldOf } from '../collision/records'
import { followLeads, found, openLeads, searchWorld } from '../collision/search'
import { OTHER_ID, OTHER_NODE, OTHER_SERIAL, PAIR_WORDS, WATCHER_ID, WATCHER_NODE, WATCHER_SERIAL } from './abi'
import { notices, standIn } from './hitboxes'

/** Rows as abi.ts describes, in the order in which they were found. */
let pairs: F64 = newF64(0)
/** Where each starts. */
const order = new IntList()

/** Lists in `collisionWords`, by rising serials, the pairs of the hitboxes that run. Counts them, or returns -1 past `most`. */
export function pairHitboxes(tree: i32, runBit: i32, most: i32): i32 {
  catchUp()
  const world = worldOf(tree)
  order.length = found.length = 0
  for (let i = 0; i < world.grids.length; i++) searchFrom(world, world.grids[i], runBit, most)
  if (order.length > most) return -1
  sortOrderBy(OTHER_SERIAL)
  sortOrderBy(WATCHER_SERIAL)
  return writePairs()
}

function searchFrom(world: World, grid: Grid, runBit: i32, most: i32): void {
  const kinds = (grid.kind & HEARS_HITBOXES ? HITBOX_KIND : 0) | (grid.kind & HEARS_BODIES ? SOLID_KINDS : 0)
  if (kinds === 0) return
  for (let i = 0; i < grid.members.length && order.length <= most; i++) {
    const id = grid.members.data[i]
    const collider = pieceOf(id).collider
    if (columns.flags[collider.slot] & runBit) searchWorld(world, kinds, collider.mask, id)
    if (isSearchFull()) finishSearch(most)
  }
  finishSearch(most)
}

function finishSearch(most: i32): void {
  do {
    followLeads()
    const room = order.length + (found.length >> 1)
    if (room * PAIR_WORDS > pairs.length) pairs = resize(pairs, roomFor(room) * PAIR_WORDS)
    order.reserve(room)
    for (let i = 0; i < found.length; i += 2) confirm(found.data[i], found.data[i + 1])
    found.length = 0
  } while (openLeads.length > 0 && order.length <= most)
  openLeads.length = 0
}

/** For two pieces whose bounds meet. */
function confirm(ownId: i32, otherId: i32): void {
  const rows = labels
  const own = ownId * ROW
  const other = otherId * ROW
  const at = order.length * PAIR_WORDS
  const words = pairs
  words[at + WATCHER_SERIAL] = rows[own + LABEL_SERIAL]
  words[at + WATCHER_NODE] = rows[own + LABEL_SLOT]
  words[at + WATCHER_ID] = rows[own + LABEL_ID]
  words[at + OTHER_SERIAL] = rows[other + LABEL_SERIAL]
  words[at + OTHER_NODE] = rows[other + LABEL_SLOT]
  words[at + OTHER_ID] = rows[other + LABEL_ID]
  if (rows[own + LABEL_ROUNDING] >= 0.0 && rows[other + LABEL_ROUNDING] >= 0.0) {
    const slot = rows[other + LABEL_SLOT]
    if (slot === rows[own + LABEL_SLOT] || !(columns.flags[lowBits(slot)] & RUNS)) return
    if (!roundedBoundsTouch(own, other)) return
  } else {
    const piece = pieceOf(otherId)
    if (!notices(pieceOf(ownId), piece)) return
    words[at + OTHER_SERIAL] = standIn(piece.collider).serial
    if (!(piece.collider.kind & HITBOX_KIND)) words[at + OTHER_ID] = 0.0
  }
  order.data[order.length++] = at
}

function sortOrderBy(word: i32): void {
  const keys = keysFor(order.length)
  const starts = order.data
  for (let i = 0, count = order.length; i < count; i++) keys[i] = pairs[starts[i] + word]
  sortByKeys(starts, 0, order.length)
}

function writePairs(): i32 {
  const words = collisionWords(order.length * PAIR_WORDS)
  const rows = pairs
  let count = 0
  for (let i = 0; i < order.length; i++) {
    const from = order.data[i]
    // Two colliders may overlap in several pieces.
    const last = (count - 1) * PAIR_WORDS
    const isRepeat = count > 0 && words[last + OTHER_SERIAL] === rows[from + OTHER_SERIAL]
    if (isRepeat && words[last + WATCHER_SERIAL] === rows[from + WATCHER_SERIAL]) continue
    for (let word = 0; word < PAIR_WORDS; word++) words[count * PAIR_WORDS + word] = rows[from + word]
    count++
  }
  return count
}
