import { roomFor } from '../../core/collections'
import { bit, F64, I32, newF64, newI32, resize } from '../../target'

/** A binary heap of cells, cheapest first. A cell whose key falls is pushed again, and its reader skips the repeat. */
export class CellHeap {
  length: i32 = 0
  keys: F64 = newF64(0)
  private cells: I32 = newI32(0)

  push(cell: i32, key: f64): void {
    if (this.length === this.cells.length) this.setCapacity(roomFor(this.length))
    const keys = this.keys
    const cells = this.cells
    let at = this.length++
    while (at > 0) {
      const parent = (at - 1) >> 1
      if (keys[parent] < key) break
      keys[at] = keys[parent]
      cells[at] = cells[parent]
      at = parent
    }
    keys[at] = key
    cells[at] = cell
  }

  pop(): i32 {
    const keys = this.keys
    const cells = this.cells
    const cheapest = cells[0]
    const last = --this.length
    const key = keys[last]
    let at = 0
    for (let child = 1; child < last; child = 2 * at + 1) {
      child += bit(keys[child + 1] < keys[child])
      if (key <= keys[child]) break
      keys[at] = keys[child]
      cells[at] = cells[child]
      at = child
    }
    keys[at] = key
    cells[at] = cells[last]
    return cheapest
  }

  setCapacity(capacity: i32): void {
    this.keys = resize(this.keys, capacity)
    this.cells = resize(this.cells, capacity)
  }
}
