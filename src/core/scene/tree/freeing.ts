import { kernel, STATUS_LIVE_NODES, viewOf, views } from '../../kernel/index.ts'
import { notify } from '../nodes/node-events.ts'
import { NOTIFICATION } from '../nodes/notifications.ts'
import { alive, EXITING, FREEING, type NodeRecord } from '../nodes/record.ts'
import { RECORD } from '../nodes/symbols.ts'
import { runawayError } from '../scripts/runaway.ts'
import { callFunction, finishLoop } from '../scripts/script-calls.ts'
import { adoptSignalFields } from '../scripts/signal.ts'
import { departing, detach, forgetParent, requireNotBusy, requireNotRoot } from './edits.ts'
import { markOutside } from './lifecycle.ts'
import { releaseUniqueName } from './ownership.ts'
import { childInSlot, forgetRecord, hold, records } from './slot-table.ts'
import type { TreeCore } from './tree-core.ts'

/** A parent or the queue may have this many branches to free, beyond two for each node that was alive at the start. */
const MOST_EXTRA_FREES = 100_000

/** Calls `freeNext` until it finds nothing to free, which callbacks that keep making more could put off for ever. */
function freeAll<Source>(freeNext: (source: Source) => boolean, source: Source): void {
  const most = views.status[STATUS_LIVE_NODES] * 2 + MOST_EXTRA_FREES
  for (let count = 0; count < most; count++) if (!freeNext(source)) return
  const error = runawayError('Nodes that were being freed kept making more to free', 'Make those from process().')
  finishLoop(error, () => {
    while (freeNext(source));
  })
}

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
  if (views.lastChild[record.slot] !== 0) freeAll(freeLastChild, record)
  departing.pop()
  kernel.releaseNode(record.slot)
  const cleanups = record.extras?.cleanups
  retire(record)
  cleanups?.forEach((cleanup) => callFunction(cleanup))
}

function freeLastChild(parent: NodeRecord): boolean {
  const slot = views.lastChild[parent.slot]
  if (slot !== 0) freeBranch(childInSlot(parent, slot))
  return slot !== 0
}

function retire(record: NodeRecord): void {
  releaseUniqueName(record)
  forgetRecord(record)
  record.core = record.family = record.extras = null
}

export function flushDeleteQueue(core: TreeCore): void {
  freeAll(freeQueued, core)
}

/** The kernel frees the branches that no code watches, in bulk, and hands over the next of the others. */
function freeQueued(core: TreeCore): boolean {
  const { nodeRemoved, treeChanged, root } = core.tree
  // A tree that is ending may hold nodes that never entered, of whose scripts the kernel knows nothing.
  const isEnding = (root[RECORD].state & EXITING) !== 0 || core.destroyed
  const isWatched = isEnding || nodeRemoved.connectionCount + treeChanged.connectionCount > 0
  const watched = kernel.flushDeleteQueue(core.id, isWatched)
  const count = kernel.batchLength()
  if (count > 0) retireAll(viewOf(Int32Array, kernel.batchSlots()), count)
  if (watched !== 0) freeBranch(records[watched]!)
  return watched !== 0
}

function retireAll(slots: Int32Array, count: number): void {
  for (let i = 0; i < count; i++) {
    const record = records[slots[i]]!
    markOutside(record)
    forgetParent(record.parent!, record)
    retire(record)
  }
}
