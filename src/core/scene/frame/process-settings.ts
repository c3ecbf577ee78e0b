// What decides whether, and when, a node runs: on flags, priorities, mode, group and time scale.
import { checkChoice, checkInteger } from '../../checks.ts'
import {
  INTERNAL_ON,
  kernel,
  NOTIFIED,
  OWN_MODE,
  PHYSICS,
  PROCESS,
  RUNS,
  RUNS_PAUSED,
  RUNS_UNPAUSED,
  setBits,
  STARTS_GROUP,
  views,
} from '../../kernel/index.ts'
import { checkProperty } from '../../properties/values.ts'
import { notify } from '../nodes/node-events.ts'
import { NOTIFICATION } from '../nodes/notifications.ts'
import { alive, coreOf, extrasOf, INSIDE, type NodeRecord } from '../nodes/record.ts'
import { contain } from '../scripts/script-calls.ts'
import { findFlagged, records } from '../tree/slot-table.ts'
import { DeferredQueue } from './deferred-queue.ts'

/** When a node runs: as its parent does, while the tree is not paused, only while it is, in both states, or never. */
export type ProcessMode = 'inherit' | 'pausable' | 'whenPaused' | 'always' | 'disabled'

const MODE_BITS: Record<ProcessMode, number> = {
  inherit: 0,
  pausable: OWN_MODE | RUNS_UNPAUSED,
  whenPaused: OWN_MODE | RUNS_PAUSED,
  always: OWN_MODE | RUNS,
  disabled: OWN_MODE,
}
export const MODES = /* @__PURE__ */ Object.keys(MODE_BITS) as ProcessMode[]

const isRoot = (record: NodeRecord): boolean => record.parent === null && (record.state & INSIDE) !== 0

export function hasPassFlag(record: NodeRecord, flag: number, pass: number): boolean {
  return (views.flags[alive(record).slot] & (flag << pass)) !== 0
}

export function setPassFlag(record: NodeRecord, flag: number, pass: number, on: boolean): void {
  if (hasPassFlag(record, flag, pass) === on) return
  setBits(views.flags, record.slot, flag << pass, on)
  kernel.reviewProcessing(record.slot, pass)
}

/** Picks the pass in which a built-in node's `ON_PROCESS` runs, or none. */
export function setInternalProcess(record: NodeRecord, pass: typeof PROCESS | typeof PHYSICS | null): void {
  setPassFlag(record, INTERNAL_ON, PROCESS, pass === PROCESS)
  setPassFlag(record, INTERNAL_ON, PHYSICS, pass === PHYSICS)
}

export function priorityOf(record: NodeRecord, pass: number): number {
  return views.priority[alive(record).slot * 2 + pass]
}

export function setPriority(record: NodeRecord, pass: number, priority: number): void {
  if (checkInteger('A process priority', priority) === priorityOf(record, pass)) return
  views.priority[record.slot * 2 + pass] = priority
  kernel.reviewProcessing(record.slot, pass)
}

/** Whether the node is in a tree, and its mode lets it run in the tree's pause state. */
export function canProcess(record: NodeRecord): boolean {
  return (record.state & INSIDE) !== 0 && (views.flags[record.slot] & record.core!.passes.runBit) !== 0
}

export function modeOf(record: NodeRecord): ProcessMode {
  const bits = views.flags[alive(record).slot] & (OWN_MODE | RUNS)
  return bits & OWN_MODE ? MODES.find((mode) => MODE_BITS[mode] === bits)! : 'inherit'
}

export function setMode(record: NodeRecord, mode: ProcessMode): void {
  const bits = MODE_BITS[checkChoice('processMode', mode, MODES) === 'inherit' && isRoot(record) ? 'pausable' : mode]
  const { slot } = alive(record)
  const before = views.flags[slot] & RUNS
  views.flags[slot] = (views.flags[slot] & ~(OWN_MODE | RUNS)) | bits
  kernel.inheritInBranch(slot)
  const after = views.flags[slot] & RUNS
  if (record.state & INSIDE && after !== before) contain(() => announceMode(record, before, after))
}

function announceMode(record: NodeRecord, before: number, after: number): void {
  const { runBit } = record.core!.passes
  for (const heir of findFlagged(record, NOTIFIED, (slot) => !(views.flags[slot] & OWN_MODE))) {
    if ((before ^ after) & runBit) notify(heir, after & runBit ? NOTIFICATION.UNPAUSED : NOTIFICATION.PAUSED)
    if (before === 0 || after === 0) notify(heir, after === 0 ? NOTIFICATION.DISABLED : NOTIFICATION.ENABLED)
  }
}

/** Tells the nodes that a change of the tree's pause state has stopped or started. */
export function announcePause(root: NodeRecord): void {
  for (const record of findFlagged(root, NOTIFIED)) {
    const runs = views.flags[record.slot] & RUNS
    if (runs !== RUNS_UNPAUSED && runs !== RUNS_PAUSED) continue
    if (record.state & INSIDE) notify(record, canProcess(record) ? NOTIFICATION.UNPAUSED : NOTIFICATION.PAUSED)
  }
}

export function groupOrderOf(record: NodeRecord): number | null {
  return views.flags[alive(record).slot] & STARTS_GROUP ? views.groupOrder[record.slot] : null
}

export function setGroupOrder(record: NodeRecord, order: number | null): void {
  if (order !== null) checkInteger('processGroupOrder', order)
  if (order === groupOrderOf(record)) return
  setBits(views.flags, record.slot, STARTS_GROUP, order !== null || isRoot(record))
  views.groupOrder[record.slot] = order ?? 0
  if (order === null) handOverGroupQueue(record)
  kernel.reviewBranch(record.slot)
}

/** The queue of the process group that a node in a tree belongs to. */
export function groupQueueOf(record: NodeRecord): DeferredQueue {
  coreOf(record)
  return (extrasOf(records[views.groupOf[record.slot]]!).groupQueue ??= new DeferredQueue())
}

/** Calls left in the queue of a group that is ending become ordinary deferred calls. */
export function handOverGroupQueue(record: NodeRecord): void {
  record.extras?.groupQueue?.moveTo(record.core!.deferred)
}

export function setTimeScale(record: NodeRecord, scale: number): void {
  views.ownTimeScale[alive(record).slot] = checkProperty(record.node, 'timeScale', scale)
  kernel.inheritInBranch(record.slot)
}
