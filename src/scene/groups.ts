import { kernel, viewOf } from '../kernel/index.ts'
import type { Node } from './node.ts'
import { extrasOf, INSIDE, type NodeRecord } from './record.ts'
import { records } from './slot-table.ts'

/**
 * The class of each group's members. Merge into it to have group names checked and members typed:
 * `declare module 'ironbark' { interface GroupRegistry { enemies: Enemy } }`.
 */
export interface GroupRegistry {}

/** A name in `GroupRegistry`, or any string while that is empty. */
export type GroupName = [keyof GroupRegistry] extends [never] ? string : keyof GroupRegistry

/** The class of a group's members. */
export type GroupMember<Name> = Name extends keyof GroupRegistry ? GroupRegistry[Name] : Node

/** The engine's own groups have symbols for names. */
export type GroupKey = string | symbol

export const INPUT_GROUP: unique symbol = Symbol('input')
export const UNHANDLED_INPUT_GROUP: unique symbol = Symbol('unhandledInput')

const NOBODY: readonly NodeRecord[] = []

class Group {
  readonly members = new Set<NodeRecord>()
  sorted: readonly NodeRecord[] | null = null
  nodes: readonly Node[] | null = null
}

/** The members of each group that are inside one tree. */
export class GroupIndex {
  readonly #groups = new Map<GroupKey, Group>()
  /** The groups whose `sorted` a `moveChild` would make wrong. */
  readonly #cached = new Set<Group>()

  add(key: GroupKey, record: NodeRecord): void {
    let group = this.#groups.get(key)
    if (!group) this.#groups.set(key, (group = new Group()))
    group.members.add(record)
    this.#invalidate(group)
  }

  delete(key: GroupKey, record: NodeRecord): void {
    const group = this.#groups.get(key)
    if (!group?.members.delete(record)) return
    this.#invalidate(group)
    if (group.members.size === 0) this.#groups.delete(key)
  }

  orderChanged(): void {
    for (const group of this.#cached) this.#invalidate(group)
  }

  count(key: GroupKey): number {
    return this.#groups.get(key)?.members.size ?? 0
  }

  /** A snapshot in tree order. */
  records(key: GroupKey): readonly NodeRecord[] {
    const group = this.#groups.get(key)
    if (!group) return NOBODY
    if (!group.sorted) this.#cached.add(group)
    return (group.sorted ??= inTreeOrder(group.members))
  }

  /** `records` as users see it. */
  nodes(key: GroupKey): readonly Node[] {
    const group = this.#groups.get(key)
    return group ? (group.nodes ??= Object.freeze(this.records(key).map((record) => record.node))) : []
  }

  #invalidate(group: Group): void {
    if (!group.sorted) return
    group.sorted = group.nodes = null
    this.#cached.delete(group)
  }
}

function inTreeOrder(members: ReadonlySet<NodeRecord>): NodeRecord[] {
  kernel.resizeBatch(members.size)
  const unsorted = viewOf(Int32Array, kernel.batchSlots())
  let count = 0
  for (const record of members) unsorted[count++] = record.slot
  kernel.sortBatchInTreeOrder()
  const slots = viewOf(Int32Array, kernel.batchSlots())
  const sorted: NodeRecord[] = []
  for (let i = 0; i < count; i++) sorted.push(records[slots[i]]!)
  return sorted
}

export function isInGroup(record: NodeRecord, key: GroupKey): boolean {
  return record.extras?.groups?.includes(key) ?? false
}

export function joinGroup(record: NodeRecord, key: GroupKey): void {
  if (isInGroup(record, key)) return
  const extras = extrasOf(record)
  extras.groups = extras.groups ? [...extras.groups, key] : [key]
  if (record.state & INSIDE) record.core!.groups.add(key, record)
}

export function leaveGroup(record: NodeRecord, key: GroupKey): void {
  if (!isInGroup(record, key)) return
  record.extras!.groups = record.extras!.groups!.filter((other) => other !== key)
  if (record.state & INSIDE) record.core!.groups.delete(key, record)
}

export function setInGroup(record: NodeRecord, key: GroupKey, member: boolean): void {
  if (member) joinGroup(record, key)
  else leaveGroup(record, key)
}

export function listInGroups(record: NodeRecord): void {
  const keys = record.extras?.groups
  if (keys) for (const key of keys) record.core!.groups.add(key, record)
}

export function unlistFromGroups(record: NodeRecord): void {
  const keys = record.extras?.groups
  if (keys) for (const key of keys) record.core!.groups.delete(key, record)
}
