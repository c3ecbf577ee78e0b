// A node's owner is the root of the scene that it belongs to, and the scope of its unique name.
import { extrasOf, isAncestor, nameOf, nodeError, type NodeRecord, pathOf, UNIQUE_NAME } from '../nodes/record.ts'
import { walkBranch } from './slot-table.ts'

/** An owner link that a removal cut. */
export type Ownership = readonly [owned: NodeRecord, owner: NodeRecord]

export function requireUniqueNameFree(record: NodeRecord, owner: NodeRecord | null, name: string): void {
  const holder = owner?.extras?.uniqueNames?.get(name)
  if (!holder || holder === record) return
  throw nodeError(record, 'UNIQUE_NAME_TAKEN', `cannot be %${name}: "${pathOf(holder)}" is. Give it another name.`)
}

/** A node that finds its unique name taken loses the flag. */
export function takeUniqueName(record: NodeRecord): void {
  const owner = record.extras?.owner
  if (!owner || !(record.state & UNIQUE_NAME)) return
  const names = (extrasOf(owner).uniqueNames ??= new Map())
  if (names.has(nameOf(record))) record.state &= ~UNIQUE_NAME
  else names.set(nameOf(record), record)
}

export function releaseUniqueName(record: NodeRecord): void {
  if (record.state & UNIQUE_NAME) record.extras?.owner?.extras?.uniqueNames?.delete(nameOf(record))
}

/** Does not check that the owner is an ancestor, so it serves a node that is about to be added. */
export function assignOwner(record: NodeRecord, owner: NodeRecord | null): void {
  releaseUniqueName(record)
  extrasOf(record).owner = owner
  takeUniqueName(record)
}

export function setOwner(record: NodeRecord, owner: NodeRecord | null): void {
  if (owner && !isAncestor(owner, record)) {
    throw nodeError(record, 'INVALID_OWNER', `cannot be owned by "${pathOf(owner)}". Add it below its owner first.`)
  }
  if (record.state & UNIQUE_NAME) requireUniqueNameFree(record, owner, nameOf(record))
  assignOwner(record, owner)
}

export function setUniqueName(record: NodeRecord, unique: boolean): void {
  if (unique) requireUniqueNameFree(record, record.extras?.owner ?? null, nameOf(record))
  releaseUniqueName(record)
  record.state = unique ? record.state | UNIQUE_NAME : record.state & ~UNIQUE_NAME
  takeUniqueName(record)
}

/** Cuts the links from a branch that was just removed to owners that it left behind. */
export function cutOutsideOwners(top: NodeRecord): Ownership[] {
  const cut: Ownership[] = []
  walkBranch(top, (record) => {
    const owner = record.extras?.owner
    if (!owner || isAncestor(owner, record)) return
    cut.push([record, owner])
    assignOwner(record, null)
  })
  return cut
}

/** Restores the links whose owner is above its node again. */
export function restoreOwners(cut: readonly Ownership[]): void {
  for (const [record, owner] of cut) if (!record.extras?.owner && isAncestor(owner, record)) assignOwner(record, owner)
}
