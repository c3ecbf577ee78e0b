// Lists what each hitbox with a listener overlaps. The facade compares that with the last step's list.
import * as columns from '../../core/columns'
import { toReal } from '../../target'
import { HEARS_BODIES, HEARS_HITBOXES, HITBOX_KIND, SOLID_KINDS } from '../collision/abi'
import { Grid } from '../collision/grid'
import { isSearchFull, order, others, sortPairs, watchers } from '../collision/overlaps'
import { catchUp } from '../collision/placement'
import { colliderOf, collisionWords, pieceOf, World, worldOf } from '../collision/records'
import { followLeads, found, openLeads, searchWorld } from '../collision/search'
import { OTHER_ID, OTHER_NODE, OTHER_SERIAL, PAIR_WORDS, WATCHER_ID, WATCHER_NODE, WATCHER_SERIAL } from './abi'
import { notices, standIn } from './hitboxes'

/** Lists in `collisionWords`, by rising serials, the pairs of the hitboxes that run. Counts them, or returns -1 past `most`. */
export function pairHitboxes(tree: i32, runBit: i32, most: i32): i32 {
  catchUp()
  const world = worldOf(tree)
  watchers.length = others.length = found.length = 0
  for (let i = 0; i < world.grids.length; i++) searchFrom(world, world.grids[i], runBit, most)
  if (watchers.length > most) return -1
  sortPairs()
  return writePairs()
}

function searchFrom(world: World, grid: Grid, runBit: i32, most: i32): void {
  const kinds = (grid.kind & HEARS_HITBOXES ? HITBOX_KIND : 0) | (grid.kind & HEARS_BODIES ? SOLID_KINDS : 0)
  if (kinds === 0) return
  for (let i = 0; i < grid.members.length && watchers.length <= most; i++) {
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
    for (let i = 0; i < found.length; i += 2) {
      const own = pieceOf(found.data[i])
      const other = pieceOf(found.data[i + 1])
      if (!notices(own, other)) continue
      watchers.push(own.collider.id)
      others.push(standIn(other.collider).id)
    }
    found.length = 0
  } while (openLeads.length > 0 && watchers.length <= most)
  openLeads.length = 0
}

function writePairs(): i32 {
  const words = collisionWords(order.length * PAIR_WORDS)
  let count = 0
  for (let i = 0; i < order.length; i++) {
    const watcher = colliderOf(watchers.data[order.data[i]])
    const other = colliderOf(others.data[order.data[i]])
    // Two colliders may overlap in several pieces.
    const last = (count - 1) * PAIR_WORDS
    if (count > 0 && words[last + WATCHER_SERIAL] === watcher.serial && words[last + OTHER_SERIAL] === other.serial)
      continue
    const at = count++ * PAIR_WORDS
    words[at + WATCHER_SERIAL] = watcher.serial
    words[at + OTHER_SERIAL] = other.serial
    words[at + WATCHER_NODE] = toReal(watcher.slot)
    words[at + WATCHER_ID] = toReal(watcher.id)
    words[at + OTHER_NODE] = toReal(other.slot)
    words[at + OTHER_ID] = toReal(other.kind & HITBOX_KIND ? other.id : 0)
  }
  return count
}
