// Keeps siblings' names distinct, and unique names registered with their owners.
import { invalid } from '../../checks.ts'
import { NOTIFIED, views } from '../../kernel/index.ts'
import { notify } from '../nodes/node-events.ts'
import { NOTIFICATION } from '../nodes/notifications.ts'
import { classNameOf, familyOf, INSIDE, type NodeRecord, UNIQUE_NAME } from '../nodes/record.ts'
import { contain } from '../scripts/script-calls.ts'
import { releaseUniqueName, requireUniqueNameFree, takeUniqueName } from './ownership.ts'
import { findFlagged, walkBranch } from './slot-table.ts'

/** Characters that mean something in a path, or mark a generated name. */
const RESERVED = /[.:@/"%]/g

/** The name that the node was given, or '' if it has none or a generated one. */
function givenName({ name }: NodeRecord): string {
  return typeof name === 'string' && !name.startsWith('@') ? name : ''
}

/** `wanted`, or else the first name that is free when its trailing number counts up. */
function freeName(parent: NodeRecord, record: NodeRecord, wanted: string): string {
  const family = familyOf(parent)
  const isTaken = (name: string): boolean => (family.named?.get(name) ?? record) !== record
  if (!isTaken(wanted)) return wanted
  const digits = /\d{0,15}$/.exec(wanted)![0]
  const stem = wanted.slice(0, wanted.length - digits.length)
  // The counters skip names that are taken, and one of those may be the node's own.
  if (family.named?.get(givenName(record)) === record) family.nameCounters = null
  const counters = (family.nameCounters ??= new Map())
  for (let number = (counters.get(wanted) ?? Number(digits || 1)) + 1; ; number++) {
    const name = stem + String(number).padStart(digits.length, '0')
    if (isTaken(name)) continue
    counters.set(wanted, number - 1)
    return name
  }
}

function register(parent: NodeRecord, record: NodeRecord, name: string): void {
  record.name = name
  const family = familyOf(parent)
  family.named ??= new Map()
  family.named.set(name, record)
}

/** Names a node that has just become a child. */
export function takeName(parent: NodeRecord, child: NodeRecord, readable: boolean): void {
  const given = givenName(child)
  if (readable) register(parent, child, freeName(parent, child, given || classNameOf(child)))
  else if (given && !parent.family?.named?.has(given)) register(parent, child, given)
  else child.name = ++familyOf(parent).generatedNames
}

export function releaseName(parent: NodeRecord, child: NodeRecord): void {
  if (typeof child.name !== 'string' || !parent.family?.named?.delete(child.name)) return
  if (givenName(child)) parent.family.nameCounters = null
}

export function rename(record: NodeRecord, wanted: string): void {
  if (typeof wanted !== 'string' || wanted === '') throw invalid("A node's name", 'a string that is not empty', wanted)
  const { parent } = record
  const clean = wanted.replace(RESERVED, '_')
  const name = parent ? freeName(parent, record, clean) : clean
  if (name === record.name) return
  if (!parent) {
    record.name = name
  } else {
    if (record.state & UNIQUE_NAME) requireUniqueNameFree(record, record.extras?.owner ?? null, name)
    releaseUniqueName(record)
    releaseName(parent, record)
    register(parent, record, name)
    takeUniqueName(record)
  }
  if (record.state & INSIDE) contain(announceRename, record)
  // A lone node may still be in its constructor, with a script that is not ready to hear anything.
  else if (parent || views.childCount[record.slot] > 0) contain(announceRenameOutside, record)
}

function announceRenameOutside(record: NodeRecord): void {
  const branch: NodeRecord[] = []
  walkBranch(record, (below) => branch.push(below))
  for (const below of branch) notify(below, NOTIFICATION.PATH_RENAMED)
}

function announceRename(record: NodeRecord): void {
  const { tree } = record.core!
  for (const below of findFlagged(record, NOTIFIED)) notify(below, NOTIFICATION.PATH_RENAMED)
  record.extras?.signals?.renamed?.emit()
  tree.treeChanged.emit()
}
