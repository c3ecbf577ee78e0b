import { IntList, roomFor } from '../../core/collections'
import { capacity } from '../../core/columns'
import { F64, I32, newF64, newI32, resize } from '../../target'

/** A packed row of numbers for each of a few nodes, which join and leave in constant time. */
export class Rows {
  readonly slots: IntList = new IntList()
  numbers: F64 = newF64(0)
  /** By slot: the node's row plus one, or 0. */
  private places: I32 = newI32(0)
  private readonly width: i32

  constructor(width: i32) {
    this.width = width
  }

  /** -1 for a node that has none. */
  @inline rowOf(slot: i32): i32 {
    return slot < this.places.length ? this.places[slot] - 1 : -1
  }

  /** Returns where the node's numbers start. Those of a new row are the caller's to fill. */
  add(slot: i32): i32 {
    if (slot >= this.places.length) this.places = resize(this.places, capacity)
    if (this.places[slot] === 0) {
      this.slots.push(slot)
      this.places[slot] = this.slots.length
      const needed = this.slots.length * this.width
      if (needed > this.numbers.length) this.numbers = resize(this.numbers, roomFor(needed))
    }
    return this.rowOf(slot) * this.width
  }

  /** The last row fills the hole. */
  remove(slot: i32): void {
    const row = this.rowOf(slot)
    const last = this.slots.pop()
    const from = this.slots.length * this.width
    for (let i = 0; i < this.width; i++) this.numbers[row * this.width + i] = this.numbers[from + i]
    this.slots.data[row] = last
    this.places[last] = row + 1
    this.places[slot] = 0
  }
}
