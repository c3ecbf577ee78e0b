import { views } from '../../core/kernel/index.ts'
import type { Node } from '../../core/scene/nodes/node.ts'
import { type NodeRecord, peekName } from '../../core/scene/nodes/record.ts'
import { RECORD } from '../../core/scene/nodes/symbols.ts'
import { records } from '../../core/scene/tree/slot-table.ts'

/** One line of the tree view. */
export interface Row {
  readonly node: Node
  readonly depth: number
}

/** Called with each row's slot, depth and index. Returning true ends the walk. */
type Visitor = (slot: number, depth: number, index: number) => boolean

/**
 * The lines of a tree view: the nodes of the open branches, or those that match a search. Nothing is stored for a line.
 * Each question is one walk over the kernel's columns, so no answer is stale and the game's edits cost nothing extra.
 */
export class TreeRows {
  /** Part of the name of a node, its class or a base class, in any case. */
  search = ''
  readonly #root: NodeRecord
  readonly #open = new WeakSet<Node>()

  constructor(root: Node) {
    this.#root = root[RECORD]
    this.#open.add(root)
  }

  isOpen(node: Node): boolean {
    return this.#open.has(node)
  }

  setOpen(node: Node, isOpen: boolean): void {
    if (isOpen) this.#open.add(node)
    else this.#open.delete(node)
  }

  /** Up to `count` rows from index `first` on, and the number of all rows. */
  slice(first: number, count: number): { rows: Row[]; total: number } {
    const rows: Row[] = []
    const total = this.#walk((slot, depth, index) => {
      if (index >= first && rows.length < count) rows.push({ node: records[slot]!.node, depth })
      return false
    })
    return { rows, total }
  }

  /** -1 if the node has no row. */
  indexOf(node: Node): number {
    const wanted = node[RECORD].slot
    let isFound = false
    const visited = this.#walk((slot) => (isFound = slot === wanted))
    return isFound ? visited - 1 : -1
  }

  /** Returns the number of rows visited. */
  #walk(visit: Visitor): number {
    const { firstChild, nextSibling } = views
    const matches = this.search === '' ? null : matcher(this.search)
    let count = 0
    const walkFrom = (first: number, depth: number): boolean => {
      for (let slot = first; slot !== 0; slot = nextSibling[slot]) {
        if ((!matches || matches(records[slot]!)) && visit(slot, matches ? 0 : depth, count++)) return true
        const descends = firstChild[slot] !== 0 && (matches !== null || this.#open.has(records[slot]!.node))
        if (descends && walkFrom(firstChild[slot], depth + 1)) return true
      }
      return false
    }
    walkFrom(this.#root.slot, 0)
    return count
  }
}

function matcher(search: string): (record: NodeRecord) => boolean {
  const wanted = search.toLowerCase()
  const has = (text: string): boolean => text.toLowerCase().includes(wanted)
  const byClass = new Map<object, boolean>([[Function.prototype, false]])
  function isOfClass(type: { name: string }): boolean {
    if (!byClass.has(type)) byClass.set(type, has(type.name) || isOfClass(Object.getPrototypeOf(type) as typeof type))
    return byClass.get(type)!
  }
  return (record) => isOfClass(record.node.constructor) || has(peekName(record))
}
