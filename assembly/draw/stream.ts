import { IntList } from '../collections'
import { asInts, F32, I32, newF32, newU8, resize, U8 } from '../target'

/** Changes are uploaded in pages of 256 instances. */
export const PAGE_SHIFT = 8

/** One vertex buffer of a draw list: a few words for each instance, and a note of which have changed. */
export class Stream {
  floats: F32 = newF32(0)
  ints: I32 = asInts(this.floats)
  private oldFloats: F32 = newF32(0)
  /** What `ints` held before the last `turnOver`. */
  oldInts: I32 = asInts(this.oldFloats)
  changedPages: U8 = newU8(0)
  /** Pairs of (first instance, count) that the last `collectUploads` found changed. */
  readonly uploads: IntList = new IntList()
  private readonly words: i32

  constructor(words: i32) {
    this.words = words
  }

  resize(capacity: i32): void {
    this.floats = resize(this.floats, capacity * this.words)
    this.oldFloats = resize(this.oldFloats, capacity * this.words)
    this.ints = asInts(this.floats)
    this.oldInts = asInts(this.oldFloats)
    this.changedPages = resize(this.changedPages, (capacity >> PAGE_SHIFT) + 1)
  }

  /** Starts a new order, into which instances are copied from `oldInts`. */
  turnOver(): void {
    const floats = this.floats
    const ints = this.ints
    this.floats = this.oldFloats
    this.ints = this.oldInts
    this.oldFloats = floats
    this.oldInts = ints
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
