import { moveInts } from '../target'
import { IntList } from './collections'
import { rank } from './columns'
import { sortInTreeOrder } from './tree-order'

/** Slots kept in order from frame to frame, so that only newcomers are sorted. The order is tree order by default. */
export class SortedList {
  readonly slots: IntList = new IntList()
  readonly newcomers: IntList = new IntList()

  sort(list: IntList): void {
    sortInTreeOrder(list)
  }

  precedes(a: i32, b: i32): bool {
    return rank[a] < rank[b]
  }

  /** Moves the newcomers into `slots`, whose members must still be in order. */
  admitNewcomers(): void {
    const slots = this.slots
    const newcomers = this.newcomers
    if (newcomers.length * 8 > slots.length) {
      // The longer list's memory holds the result, so that a level's nodes do not leave their room behind in `newcomers`.
      if (newcomers.length > slots.length) slots.swap(newcomers)
      slots.append(newcomers, 0, newcomers.length)
      this.sort(slots)
    } else {
      slots.reserve(slots.length + newcomers.length)
      this.sort(newcomers)
      this.mergeFromTheBack()
    }
    newcomers.length = 0
  }

  dispose(): void {
    this.slots.dispose()
    this.newcomers.dispose()
  }

  private mergeFromTheBack(): void {
    const data = this.slots.data
    let end = this.slots.length
    for (let waiting = this.newcomers.length; waiting > 0; waiting--) {
      const slot = this.newcomers.data[waiting - 1]
      const at = this.placeOf(slot, end)
      if (at < end) moveInts(data, at + waiting, at, end - at)
      data[at + waiting - 1] = slot
      end = at
    }
    this.slots.length += this.newcomers.length
  }

  /** Where `slot` belongs among the first `end` members. */
  private placeOf(slot: i32, end: i32): i32 {
    const data = this.slots.data
    // Newcomers tend to be neighbours, which makes the end the likeliest place.
    if (end === 0 || this.precedes(data[end - 1], slot)) return end
    let low = 0
    while (low < end) {
      const middle = (low + end) >> 1
      if (this.precedes(data[middle], slot)) low = middle + 1
      else end = middle
    }
    return low
  }
}
