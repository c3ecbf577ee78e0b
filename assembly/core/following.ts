// Finds out which colliders' nodes have moved or gone. Setters call nobody, so this reads the marks that they leave,
// and must do so before each propagation clears them.
import { BLOCK_SHIFT, UNSEEN } from '../abi'
import { followedMoves, leadingZeros, nextWritten } from '../target'
import { BLOCK, NEW_AXES } from './changes'
import { IntList } from './collections'
import * as columns from './columns'

// The `following` column: why a node is followed,
export const HAS_COLLIDERS = 1 << 0
/** Its transform places pieces of its parent's collider. */
export const IS_SHAPE = 1 << 1
/** It is above a node with colliders, or has been. */
export const ABOVE_COLLIDERS = 1 << 2
const ROLES = HAS_COLLIDERS | IS_SHAPE | ABOVE_COLLIDERS
// and what it is listed for.
export const DEPARTED = 1 << 3
export const NEW_PLACE = 1 << 4
export const NEW_POSE = 1 << 5
export const NEW_SHAPES = 1 << 6
export const BY_ANCESTOR = 1 << 7
export const NEWS = NEW_PLACE | NEW_POSE | NEW_SHAPES | BY_ANCESTOR

/** The mark of a block that propagation must visit, and that holds nothing unseen. */
export const SEEN_BLOCK = 2
/** The slots that `followedMoves` looks at. */
const LANES = 16

/** The slots that have news. Slots differ from run to run, so no result may depend on this order. */
export const moved = new IntList()
/** In order, the slots that have left a tree, and the complements of those that have been freed. */
export const departures = new IntList()
let isAnyFollowed: bool = false

export function follow(slot: i32, role: i32): void {
  isAnyFollowed = true
  columns.following[slot] |= role
  followAncestors(slot)
}

/** Call when a node has a new parent. */
export function followAncestors(slot: i32): void {
  const following = columns.following
  if (!(following[slot] & (HAS_COLLIDERS | ABOVE_COLLIDERS))) return
  for (let at = columns.parent[slot]; at !== 0 && !(following[at] & ABOVE_COLLIDERS); at = columns.parent[at]) {
    following[at] |= ABOVE_COLLIDERS
  }
}

export function noteMove(slot: i32, news: i32): void {
  const known = columns.following[slot]
  if (!(known & NEWS)) moved.push(slot)
  columns.following[slot] = known | news
}

/** Call as a node leaves its tree. */
export function noteDeparture(slot: i32): void {
  if ((columns.following[slot] & (HAS_COLLIDERS | DEPARTED)) !== HAS_COLLIDERS) return
  columns.following[slot] |= DEPARTED
  departures.push(slot)
}

/** Call as a node is freed. */
export function stopFollowing(slot: i32): void {
  if (columns.following[slot] & HAS_COLLIDERS) departures.push(~slot)
  columns.following[slot] &= NEWS
}

/** Lists the followed nodes that have been moved since the last call. It reads only the blocks that were written to. */
export function noticeMoves(): void {
  if (!isAnyFollowed) return
  const blocks = columns.dirtyBlocks
  const end = columns.capacity >> BLOCK_SHIFT
  for (let block = nextWritten(blocks, 0, end); block >= 0; block = nextWritten(blocks, block + 1, end)) {
    blocks[block] = SEEN_BLOCK
    noticeMovesIn(block << BLOCK_SHIFT)
  }
}

function noticeMovesIn(start: i32): void {
  const dirty = columns.dirty
  const following = columns.following
  for (let first = start; first < start + BLOCK; first += LANES) {
    let lanes = inline.always(followedMoves(dirty, following, first, ROLES))
    for (; lanes !== 0; lanes &= lanes - 1) {
      const slot = first + 31 - leadingZeros(lanes & -lanes)
      inline.always(noteMove(slot, dirty[slot] & NEW_AXES ? NEW_PLACE | NEW_POSE : NEW_PLACE))
      dirty[slot] &= ~UNSEEN
    }
  }
}
