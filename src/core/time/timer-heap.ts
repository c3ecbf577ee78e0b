/** A place in a `TimerHeap`. */
export interface HeapEntry {
  /** When it is due, on its heap's clock. */
  readonly due: number
  /** -1 once it has left the heap. */
  index: number
}

/** The timers that count one kind of time, soonest first. Time passing costs nothing for those that are not due. */
export class TimerHeap<Entry extends HeapEntry> {
  now = 0
  readonly entries: Entry[] = []

  add(entry: Entry): void {
    this.#settle(entry, this.entries.push(entry) - 1)
  }

  remove(entry: Entry): void {
    if (entry.index < 0) return
    const last = this.entries.pop()!
    if (last !== entry) this.#settle(last, entry.index)
    entry.index = -1
  }

  /** Moves the hole at `at` up or down until `entry` fits in it. */
  #settle(entry: Entry, at: number): void {
    const { entries } = this
    for (;;) {
      let next = (at - 1) >> 1
      if (at === 0 || entries[next].due <= entry.due) {
        next = at * 2 + 1
        if (next + 1 < entries.length && entries[next + 1].due < entries[next].due) next++
        if (next >= entries.length || entries[next].due >= entry.due) break
      }
      entries[at] = entries[next]
      entries[at].index = at
      at = next
    }
    entries[at] = entry
    entry.index = at
  }
}
