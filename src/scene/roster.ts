import type { Node } from './node.ts'
import { FREEING, type NodeRecord } from './record.ts'
import { recordsOf, type Rope, ropeOf, toggled } from './rope.ts'

/** How many searches or edits of a rope cost about as much as listing this many records. */
export const searchesWorth = (length: number): number => length >> 5

/**
 * What reads leave behind about a list that changes: a parent's children, or a group. A rope is built only for a read,
 * and is given up once the edits since the last read have cost as much as a new one would.
 */
export class Roster {
  /** The list as users see it, until the next edit. */
  nodes: readonly Node[] | null = null
  rope: Rope | null = null
  /**
   * Freed children that `rope` still has: a loop that only frees and counts never searches the rope, so it need not
   * edit it. After any other use this is null, and the rope is kept exact.
   */
  freed: NodeRecord[] | null = null
  /** While this is positive, the last read was so few edits ago that a rope pays. */
  editsLeft = 0

  /** Call when a record joins or leaves, and both before and after it moves. */
  toggle(record: NodeRecord): void {
    this.nodes = null
    if (--this.editsLeft <= 0) this.rope = this.freed = null
    else if (this.freed && record.state & FREEING && !record.parent) this.freed.push(record)
    else this.rope &&= toggled(this.#makeExact(this.rope), record)
  }

  /** The exact rope. `list` gives the records of `source` in order, and is called only when there is no rope. */
  search<Source>(list: (source: Source) => NodeRecord[], source: Source): Rope {
    this.rope = this.#makeExact(this.rope ?? ropeOf(list(source)))
    this.editsLeft = searchesWorth(this.rope.length)
    return this.rope
  }

  #makeExact(rope: Rope): Rope {
    const { freed } = this
    this.freed = null
    return freed?.length ? ropeOf(survivors(rope, freed)) : rope
  }
}

/** The records of a rope, less those in `freed`. */
export function survivors(rope: Rope, freed: readonly NodeRecord[] | undefined): NodeRecord[] {
  const gone = new Set(freed)
  return recordsOf(rope).filter((record) => !gone.has(record))
}

export function frozenNodes(records: readonly NodeRecord[]): readonly Node[] {
  return Object.freeze(records.map((record) => record.node))
}
