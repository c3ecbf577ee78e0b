import { IntList, roomFor } from '../../core/collections'
import {
  asInts,
  copyInts,
  copyPair,
  copyRow,
  F32,
  I32,
  moveInts,
  newF32,
  newI32,
  newU8,
  resize,
  U8,
} from '../../target'
import { PAGE_SHIFT } from './layout'

/** Where `gather` puts instances until it has read them all. */
let gathered: I32 = newI32(0)

/** One vertex buffer of a draw list: a few words for each instance, and a note of which have changed. */
export class Stream {
  floats: F32 = newF32(0)
  ints: I32 = asInts(this.floats)
  changedPages: U8 = newU8(0)
  /** Pairs of (first instance, count) that the last `collectUploads` found changed. */
  readonly uploads: IntList = new IntList()
  private readonly words: i32

  constructor(words: i32) {
    this.words = words
  }

  resize(capacity: i32): void {
    this.floats = resize(this.floats, capacity * this.words)
    this.ints = asInts(this.floats)
    this.changedPages = resize(this.changedPages, (capacity >> PAGE_SHIFT) + 1)
  }

  /** Moves instances down, over some that have gone. */
  slide(to: i32, from: i32, count: i32): void {
    moveInts(this.ints, to * this.words, from * this.words, count * this.words)
  }

  /** Gives each instance from `first` on the words of the one that `sources` names for it. */
  gather(first: i32, sources: I32, count: i32): void {
    const words = this.words
    if (gathered.length < count * words) gathered = resize(resize(gathered, 0), roomFor(count * words))
    const from = this.ints
    const to = gathered
    if (words === 2) {
      for (let i = 0; i < count; i++) inline.always(copyPair(to, i, from, sources[i]))
    } else if (words === 4) {
      for (let i = 0; i < count; i++) inline.always(copyRow(to, i, from, sources[i]))
    } else {
      for (let i = 0; i < count; i++) {
        const row = sources[i] * 2
        inline.always(copyRow(to, i * 2, from, row))
        inline.always(copyRow(to, i * 2 + 1, from, row + 1))
      }
    }
    copyInts(from, first * words, to, 0, count * words)
  }

  /** Every page from the one that holds instance `changedFrom` counts as changed. */
  collectUploads(count: i32, changedFrom: i32): void {
    const uploads = this.uploads
    uploads.length = 0
    let previousChanged = false
    for (let page = 0; page << PAGE_SHIFT < count; page++) {
      const first = page << PAGE_SHIFT
      const end = first + (1 << PAGE_SHIFT) < count ? first + (1 << PAGE_SHIFT) : count
      const changed = this.changedPages[page] !== 0 || end > changedFrom
      this.changedPages[page] = 0
      if (changed && !previousChanged) {
        uploads.push(first)
        uploads.push(0)
      }
      if (changed) uploads.data[uploads.length - 1] += end - first
      previousChanged = changed
    }
  }
}
