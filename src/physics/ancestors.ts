import { watchKernel } from '../generated/watch/part.ts'
import { kernel, viewOf } from '../kernel/index.ts'
import type { NodeRecord } from '../scene/record.ts'
import type { Body } from './body.ts'

interface Entry {
  readonly record: NodeRecord
  readonly bodies: Set<Body>
  /** Its place in the kernel's list. */
  index: number
}

/** Finds the bodies that have moved because a node above them has. Each such node is watched once. */
export class Ancestors {
  readonly #list = watchKernel().createWatchList()
  readonly #entries: Entry[] = []
  readonly #byRecord = new Map<NodeRecord, Entry>()

  get count(): number {
    return this.#entries.length
  }

  add(body: Body): void {
    for (let record = body.firstWatched; record; record = record.parent) {
      let entry = this.#byRecord.get(record)
      if (!entry) {
        watchKernel().watch(this.#list, record.slot)
        this.#byRecord.set(record, (entry = { record, bodies: new Set(), index: this.#entries.length }))
        this.#entries.push(entry)
      }
      entry.bodies.add(body)
    }
  }

  /** Call while the body's node still has its ancestors. */
  remove(body: Body): void {
    for (let record = body.firstWatched; record; record = record.parent) {
      const entry = this.#byRecord.get(record)!
      entry.bodies.delete(body)
      if (entry.bodies.size > 0) continue
      watchKernel().unwatch(this.#list, entry.index)
      this.#byRecord.delete(record)
      const last = this.#entries.pop()!
      if (last !== entry) (this.#entries[entry.index] = last).index = entry.index
    }
  }

  /** Visits the bodies below each node that has moved since the last call. Returns whether there were any. */
  forEachMoved(visit: (body: Body) => void): boolean {
    const count = watchKernel().findMoved(this.#list)
    if (count === 0) return false
    const moved = viewOf(Int32Array, kernel.batchSlots()).slice(0, count)
    for (const index of moved) for (const body of this.#entries[index].bodies) visit(body)
    return true
  }

  dispose(): void {
    watchKernel().destroyWatchList(this.#list)
  }
}
