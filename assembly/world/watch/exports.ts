// Setters call nobody, so a feature that must know when certain nodes move keeps them in a watch list, and asks.
import { TOP_LEVEL } from '../../abi'
import { IntList, Pool, roomFor } from '../../core/collections'
import * as columns from '../../core/columns'
import { batch } from '../../core/exchange'
import { F64, newF64, resize } from '../../target'

/** A copy holds a position, a pose and the top-level bit. */
const COPY = 7

class WatchList {
  readonly id: i32
  readonly slots: IntList = new IntList()
  copies: F64 = newF64(0)

  constructor(id: i32) {
    this.id = id
  }

  remember(index: i32): void {
    const slot = this.slots.data[index]
    for (let i = 0; i < 2; i++) this.copies[index * COPY + i] = columns.position[slot * 2 + i]
    for (let i = 0; i < 4; i++) this.copies[index * COPY + 2 + i] = columns.pose[slot * 4 + i]
    this.copies[index * COPY + 6] = columns.drawFlags[slot] & TOP_LEVEL
  }
}

const lists = new Pool<WatchList>((id: i32): WatchList => new WatchList(id))

export function createWatchList(): i32 {
  return lists.acquire().id
}

export function destroyWatchList(id: i32): void {
  lists.get(id).slots.length = 0
  lists.release(id)
}

/** Appends a node to a list. */
export function watch(id: i32, slot: i32): void {
  const list = lists.get(id)
  list.slots.push(slot)
  const needed = list.slots.length * COPY
  if (needed > list.copies.length) list.copies = resize(list.copies, roomFor(needed))
  list.remember(list.slots.length - 1)
}

/** Removes an entry. The last one takes its index. */
export function unwatch(id: i32, index: i32): void {
  const list = lists.get(id)
  list.slots.data[index] = list.slots.pop()
  for (let i = 0; i < COPY; i++) list.copies[index * COPY + i] = list.copies[list.slots.length * COPY + i]
}

/** Leaves in `batch` the indexes of the entries whose own transform has changed since the last call, and counts them. */
export function findMoved(id: i32): i32 {
  const list = lists.get(id)
  const slots = list.slots.data
  const count = list.slots.length
  batch.length = 0
  batch.reserve(count)
  const moved = batch.data
  const copies = list.copies
  const position = columns.position
  const pose = columns.pose
  const drawFlags = columns.drawFlags
  let found = 0
  for (let index = 0; index < count; index++) {
    const slot = slots[index]
    const at = index * COPY
    const topLevel: f64 = drawFlags[slot] & TOP_LEVEL
    const isPlaced = copies[at] === position[slot * 2] && copies[at + 1] === position[slot * 2 + 1]
    const isTurned = copies[at + 2] === pose[slot * 4] && copies[at + 3] === pose[slot * 4 + 1]
    const isScaled = copies[at + 4] === pose[slot * 4 + 2] && copies[at + 5] === pose[slot * 4 + 3]
    if (!isPlaced || !isTurned || !isScaled || copies[at + 6] !== topLevel) moved[found++] = index
  }
  for (let i = 0; i < found; i++) list.remember(moved[i])
  batch.length = found
  return found
}
