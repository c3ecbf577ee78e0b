import { kernel, viewOf, views } from '../kernel/index.ts'
import { departing, detach, forgetParent, requireNotBusy, requireNotRoot } from './edits.ts'
import { markOutside } from './lifecycle.ts'
import { notify } from './node-events.ts'
import { NOTIFICATION } from './notifications.ts'
import { releaseUniqueName } from './ownership.ts'
import { alive, EXITING, FREEING, type NodeRecord } from './record.ts'
import { callFunction } from './script-calls.ts'
import { adoptSignalFields } from './signal.ts'
import { childInSlot, forgetRecord, hold, records } from './slot-table.ts'
import { RECORD } from './symbols.ts'
import type { TreeCore } from './tree-core.ts'

export function free(record: NodeRecord): void {
  if (alive(record).state & FREEING) return
  requireNotRoot(record)
  requireNotBusy(record)
  freeBranch(record)
}

/** Frees a node with every callback: it leaves the tree as one branch, and then its children go, last first. */
export function freeBranch(record: NodeRecord): void {
  record.state |= FREEING
  hold(record)
  adoptSignalFields(record)
  departing.push(record)
  notify(record, NOTIFICATION.PREDELETE)
  if (record.parent) detach(record.parent, record)
  while (views.lastChild[record.slot] !== 0) freeBranch(childInSlot(record, views.lastChild[record.slot]))
  departing.pop()
  kernel.releaseNode(record.slot)
  const cleanups = record.extras?.cleanups
  retire(record)
  cleanups?.forEach((cleanup) => callFunction(cleanup))
}

function retire(record: NodeRecord): void {
  releaseUniqueName(record)
  forgetRecord(record)
  record.core = record.family = record.extras = null
}

/** The kernel frees the branches that no code watches, in bulk, and hands over the others. */
export function flushDeleteQueue(core: TreeCore): void {
  for (;;) {
    const { nodeRemoved, treeChanged, root } = core.tree
    // A tree that is ending may hold nodes that never entered, of whose scripts the kernel knows nothing.
    const isEnding = (root[RECORD].state & EXITING) !== 0 || core.destroyed
    const isWatched = isEnding || nodeRemoved.connectionCount + treeChanged.connectionCount > 0
    const watched = kernel.flushDeleteQueue(core.id, isWatched)
    const count = kernel.batchLength()
    if (count > 0) retireAll(viewOf(Int32Array, kernel.batchSlots()), count)
    if (watched === 0) return
    freeBranch(records[watched]!)
  }
}

function retireAll(slots: Int32Array, count: number): void {
  for (let i = 0; i < count; i++) {
    const record = records[slots[i]]!
    markOutside(record)
    forgetParent(record.parent!, record)
    retire(record)
  }
}
