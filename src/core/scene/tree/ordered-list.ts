import type { Node } from '../nodes/node.ts'
import type { NodeRecord } from '../nodes/record.ts'
import { type Rope, ropeOf, toggled } from './rope.ts'

/** An edit of a rope costs about as much as listing this many records. */
const RECORDS_PER_EDIT = 32

/**
 * What reads leave behind about a list that changes: a parent's children, or a group. A loop that edits and reads by
 * turns would be quadratic if each read listed it again, so such reads search a rope. The rope always matches the list,
 * and is given up once the edits since the last search have cost as much as a new one would.
 */
export class OrderedList {
  /** The list as users see it, until the next edit. */
  nodes: readonly Node[] | null = null
  #rope: Rope | null = null
  #editsLeft = 0
  #copies = 0
  #copiedIn: number | undefined

  /** Call when a record joins or leaves, and both before and after it moves. */
  toggle(record: NodeRecord): void {
    this.nodes = null
    this.#rope = this.#rope && --this.#editsLeft > 0 ? toggled(this.#rope, record) : null
  }

  /** Counts a new `nodes`, and returns how many this frame has had. */
  countCopy(frame: number | undefined): number {
    this.#copies = frame === this.#copiedIn ? this.#copies + 1 : 1
    this.#copiedIn = frame
    return this.#copies
  }

  /** `list` gives the records of `source` in order, and is called only when there is no rope. */
  search<Source>(list: (source: Source) => NodeRecord[], source: Source): Rope {
    this.#rope ??= ropeOf(list(source))
    this.#editsLeft = this.#rope.length / RECORDS_PER_EDIT
    return this.#rope
  }
}

export function frozenNodes(records: readonly NodeRecord[]): readonly Node[] {
  return Object.freeze(records.map((record) => record.node))
}
