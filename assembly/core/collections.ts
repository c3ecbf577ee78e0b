import { copyInts, I32, newI32, resize } from '../target'

const LARGE = 16384

/** A capacity of at least `needed` that leaves room to grow in amortised constant time. Large ones leave less. */
export function roomFor(needed: i32): i32 {
  return needed + (needed >> (needed < LARGE ? 1 : 2)) + 16
}

/** A growable list of integers. */
export class IntList {
  data: I32 = newI32(0)
  length: i32 = 0

  push(value: i32): void {
    if (this.length === this.data.length) this.reserve(this.length + 1)
    this.data[this.length++] = value
  }

  /** Pushes the elements of another list from `start` up to `end`. */
  append(other: IntList, start: i32, end: i32): void {
    this.reserve(this.length + end - start)
    copyInts(this.data, this.length, other.data, start, end - start)
    this.length += end - start
  }

  pop(): i32 {
    return this.data[--this.length]
  }

  swap(other: IntList): void {
    const data = this.data
    const length = this.length
    this.data = other.data
    this.length = other.length
    other.data = data
    other.length = length
  }

  reserve(capacity: i32): void {
    if (capacity > this.data.length) this.data = resize(this.data, roomFor(capacity))
  }

  /** Empties the list and gives its memory back. */
  dispose(): void {
    this.length = 0
    this.data = resize(this.data, 0)
  }
}

/** Records that the facade names by id, from 1. No collector runs here, so a released record is kept for reuse. */
export class Pool<T> {
  private readonly records: T[] = []
  private readonly spare: IntList = new IntList()
  private readonly create: (id: i32) => T

  constructor(create: (id: i32) => T) {
    this.create = create
  }

  get(id: i32): T {
    return this.records[id - 1]
  }

  acquire(): T {
    if (this.spare.length > 0) return this.get(this.spare.pop())
    const record = this.create(this.records.length + 1)
    this.records.push(record)
    return record
  }

  release(id: i32): void {
    this.spare.push(id)
  }
}
