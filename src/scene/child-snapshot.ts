// `node.children` is a snapshot. Copying a long list after each edit would make a loop that edits and reads by turns
// quadratic, so such a loop gets a stand-in that answers from a rope, and becomes an array only when much is read.
import { kernel, views } from '../kernel/index.ts'
import type { Node } from './node.ts'
import { familyOf, type NodeRecord } from './record.ts'
import { indexIn, recordAt, type Rope, ropeOf } from './rope.ts'
import { frozenNodes, Roster, searchesWorth, survivors } from './roster.ts'
import { childInSlot, childRecords } from './slot-table.ts'

/** A walk over fewer siblings than this is cheaper than a rope. */
const LONG_WALK = 64

const rosterOf = (parent: NodeRecord): Roster => (familyOf(parent).snapshot ??= new Roster())
const childRope = (parent: NodeRecord): Rope => rosterOf(parent).search(childRecords, parent)

/** Call when a child is added or removed, and both before and after it moves. */
export function noteChildEdit(parent: NodeRecord, child: NodeRecord): void {
  parent.family?.snapshot?.toggle(child)
}

export function dropChildSnapshot(parent: NodeRecord): void {
  const roster = parent.family?.snapshot
  if (roster) roster.nodes = roster.rope = roster.freed = null
}

export function childAt(parent: NodeRecord, index: number): Node {
  const isNearEnd = Math.min(index, views.childCount[parent.slot] - index) < LONG_WALK
  return isNearEnd ? childInSlot(parent, kernel.childAt(parent.slot, index)).node : childrenOf(parent)[index]
}

export function indexOfChild(parent: NodeRecord, child: NodeRecord): number {
  if (views.childCount[parent.slot] > LONG_WALK) return indexIn(childRope(parent), child)
  let index = 0
  for (let slot = views.firstChild[parent.slot]; slot !== child.slot; slot = views.nextSibling[slot]) index++
  return index
}

export function childrenOf(parent: NodeRecord): readonly Node[] {
  const roster = rosterOf(parent)
  if (roster.nodes) return roster.nodes
  const count = views.childCount[parent.slot]
  const isOftenRead = roster.editsLeft > 0
  roster.editsLeft = searchesWorth(count)
  return (roster.nodes = isOftenRead ? standIn(parent, roster, count) : frozenNodes(childRecords(parent)))
}

function standIn(parent: NodeRecord, roster: Roster, count: number): readonly Node[] {
  if (!roster.rope) {
    roster.rope = ropeOf(childRecords(parent))
    roster.freed = []
  }
  const { rope, freed } = roster
  let searchesLeft = searchesWorth(count)
  const built = (target: Node[]): readonly Node[] => {
    if (!Object.isExtensible(target)) return target
    for (const record of survivors(rope, freed?.slice(0, rope.length - count))) target.push(record.node)
    if (roster.nodes === proxy) roster.nodes = target
    return Object.freeze(target)
  }
  const proxy = new Proxy<Node[]>([], {
    get(target, key): unknown {
      if (key === 'length') return count
      // A loop then goes over the array itself, and not through these traps.
      if (key === Symbol.iterator) return () => built(target).values()
      if (roster.nodes === proxy && searchesLeft-- > 0) {
        const index = Number(String(key)) >>> 0
        if (key === String(index)) return recordAt(childRope(parent), index)?.node
      }
      return Reflect.get(built(target), key)
    },
    has: (target, key) => key in built(target),
    ownKeys: (target) => Reflect.ownKeys(built(target)),
    getOwnPropertyDescriptor: (target, key) => Reflect.getOwnPropertyDescriptor(built(target), key),
    isExtensible: (target) => Object.isExtensible(built(target)),
    preventExtensions: (target) => Reflect.preventExtensions(built(target)),
    defineProperty: (target, key, descriptor) => Reflect.defineProperty(built(target), key, descriptor),
    deleteProperty: (target, key) => Reflect.deleteProperty(built(target), key),
  })
  return proxy
}
