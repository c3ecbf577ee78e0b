// `node.children` is a snapshot. Copying a long list after each edit would make a loop that removes children and reads
// `children.length` quadratic, so a long list's snapshot is only built when more than its length or ends is read.
import { kernel, views } from '../kernel/index.ts'
import type { Node } from './node.ts'
import { familyOf, type NodeRecord } from './record.ts'
import { childInSlot, childRecords } from './slot-table.ts'

const LONG_LIST = 64

export class ChildSnapshot {
  readonly nodes: readonly Node[]
  /** The children appended or removed since `nodes` was taken. Each entry flips the node's membership. */
  readonly edits: Node[] = []
  isExpiring = false

  constructor(parent: NodeRecord) {
    this.nodes = Object.freeze(childRecords(parent).map((child) => child.node))
  }
}

/** Call when a child is appended or removed. */
export function noteChildEdit(parent: NodeRecord, child: NodeRecord): void {
  const snapshot = parent.family?.snapshot
  if (!snapshot) return
  const { length } = snapshot.nodes
  if (length < LONG_LIST || snapshot.edits.push(child.node) >= length) dropChildSnapshot(parent)
}

export function dropChildSnapshot(parent: NodeRecord): void {
  if (parent.family) parent.family.snapshot = null
}

/** Call when a child leaves alive: a snapshot that stayed would keep it from being collected. */
export function expireChildSnapshot(parent: NodeRecord): void {
  const snapshot = parent.family?.snapshot
  if (!snapshot || snapshot.isExpiring) return
  snapshot.isExpiring = true
  queueMicrotask(() => dropChildSnapshot(parent))
}

/** The kernel walks from the nearer end, so a loop over the middle of a long list reads the snapshot instead. */
export function childAt(parent: NodeRecord, index: number): Node {
  const isNearEnd = Math.min(index, views.childCount[parent.slot] - index) < LONG_LIST
  return isNearEnd ? childInSlot(parent, kernel.childAt(parent.slot, index)).node : childrenOf(parent)[index]
}

export function childrenOf(parent: NodeRecord): readonly Node[] {
  const snapshot = (familyOf(parent).snapshot ??= new ChildSnapshot(parent))
  return snapshot.edits.length === 0 ? snapshot.nodes : lazyChildren(parent, snapshot)
}

function replay({ nodes, edits }: ChildSnapshot, editCount: number): Iterable<Node> {
  const members = new Set(nodes)
  for (const node of edits.slice(0, editCount)) if (!members.delete(node)) members.add(node)
  return members
}

function lazyChildren(parent: NodeRecord, snapshot: ChildSnapshot): readonly Node[] {
  const editCount = snapshot.edits.length
  const count = views.childCount[parent.slot]
  const first = count > 0 ? childInSlot(parent, views.firstChild[parent.slot]).node : undefined
  const last = count > 0 ? childInSlot(parent, views.lastChild[parent.slot]).node : undefined

  const built = (target: Node[]): Node[] => {
    if (!Object.isExtensible(target)) return target
    const isCurrent = parent.family?.snapshot === snapshot && snapshot.edits.length === editCount
    if (isCurrent) dropChildSnapshot(parent)
    for (const node of isCurrent ? childrenOf(parent) : replay(snapshot, editCount)) target.push(node)
    Object.freeze(target)
    return target
  }
  return new Proxy<Node[]>([], {
    get(target, key): unknown {
      if (key === 'length') return count
      if (key === '0') return first
      return key === String(count - 1) ? last : Reflect.get(built(target), key)
    },
    has: (target, key) => key in built(target),
    ownKeys: (target) => Reflect.ownKeys(built(target)),
    getOwnPropertyDescriptor: (target, key) => Reflect.getOwnPropertyDescriptor(built(target), key),
    isExtensible: (target) => Object.isExtensible(built(target)),
    preventExtensions: (target) => Reflect.preventExtensions(built(target)),
    defineProperty: (target, key, descriptor) => Reflect.defineProperty(built(target), key, descriptor),
    deleteProperty: (target, key) => Reflect.deleteProperty(built(target), key),
  })
}
