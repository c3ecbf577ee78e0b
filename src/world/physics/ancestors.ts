import { BLOCK_SHIFT, kernel, viewOf, views } from '../../core/kernel/index.ts'
import type { NodeRecord } from '../../core/scene/nodes/record.ts'
import { watchKernel } from '../../generated/world/watch/part.ts'
import type { Body } from './body.ts'

/** Left in `dirtyBlocks` after a look. Propagation takes it for a mark and clears it, and any write replaces it with 1. */
const SEEN = 2

/** The watched nodes in one block of slots. */
interface Block {
  readonly number: number
  readonly list: number
  readonly entries: Entry[]
}

interface Entry {
  readonly block: Block
  readonly serial: number
  readonly bodies: Set<Body>
  /** Its place in the block's list. */
  index: number
}

/** Games share the marks, so one can trust `SEEN` only if it was the last to look. */
let lastToLook: symbol | null = null

/** Finds the bodies that have moved because a node above them has. Only blocks that have been written to are read. */
export class Ancestors {
  readonly #name = Symbol()
  readonly #blocks: Block[] = []
  readonly #byRecord = new Map<NodeRecord, Entry>()
  #added = 0

  add(body: Body): void {
    for (let record = body.firstWatched; record; record = record.parent) {
      let entry = this.#byRecord.get(record)
      if (!entry) {
        const block = this.#blockOf(record.slot)
        watchKernel().watch(block.list, record.slot)
        this.#byRecord.set(
          record,
          (entry = { block, serial: this.#added++, bodies: new Set(), index: block.entries.length }),
        )
        block.entries.push(entry)
      }
      entry.bodies.add(body)
    }
  }

  /** Call while the body's node still has its ancestors. */
  remove(body: Body): void {
    for (let record = body.firstWatched; record; record = record.parent) {
      const { block, bodies, index } = this.#byRecord.get(record)!
      bodies.delete(body)
      if (bodies.size > 0) continue
      watchKernel().unwatch(block.list, index)
      this.#byRecord.delete(record)
      const last = block.entries.pop()!
      if (index < block.entries.length) (block.entries[index] = last).index = index
      if (block.entries.length > 0) continue
      watchKernel().destroyWatchList(block.list)
      this.#blocks.splice(this.#blocks.indexOf(block), 1)
    }
  }

  /** Visits the bodies below each node that has moved since the last call. Returns whether there were any. */
  forEachMoved(visit: (body: Body) => void): boolean {
    const trustsMarks = lastToLook === this.#name
    lastToLook = this.#name
    const moved: Entry[] = []
    let marks = views.dirtyBlocks
    for (const block of this.#blocks) {
      if (trustsMarks && marks[block.number] === SEEN) continue
      marks[block.number] = SEEN
      const { list, entries } = block
      const count = watchKernel().findMoved(list)
      // The call may have moved the memory.
      marks = views.dirtyBlocks
      if (count === 0) continue
      for (const index of viewOf(Int32Array, kernel.batchSlots()).subarray(0, count)) moved.push(entries[index])
    }
    // Slots differ from run to run, so they must not decide the order.
    for (const { bodies } of moved.sort((a, b) => a.serial - b.serial)) for (const body of bodies) visit(body)
    return moved.length > 0
  }

  #blockOf(slot: number): Block {
    const number = slot >> BLOCK_SHIFT
    let block = this.#blocks.find((known) => known.number === number)
    if (!block) this.#blocks.push((block = { number, list: watchKernel().createWatchList(), entries: [] }))
    return block
  }
}
