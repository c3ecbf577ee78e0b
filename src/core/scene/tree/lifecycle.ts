// The enter, ready and exit walks. Any callback may edit the tree, so each walk goes over a snapshot of the children,
// and checks after each call that its node is still in the stay in which the walk found it.
// A script may add a node from `enterTree` or `ready` at each of MAX_DEPTH levels. For that to fit the stack, the
// functions that lie under those calls leave loops, and whatever else takes many temporaries, to helpers.
import { views } from '../../kernel/index.ts'
import { handOverGroupQueue } from '../frame/process-settings.ts'
import { noteDeparture } from '../frame/skip-set.ts'
import { resolveDrawLayer } from '../nodes/layer-names.ts'
import { notify } from '../nodes/node-events.ts'
import { NOTIFICATION } from '../nodes/notifications.ts'
import { inspect, switchOnOverriddenCallbacks } from '../nodes/overrides.ts'
import {
  DEAF,
  EXITING,
  INSIDE,
  INSPECTED,
  NEEDS_REDRAW,
  type NodeRecord,
  READIED,
  READY_REACHED,
} from '../nodes/record.ts'
import {
  beginScript,
  callScript,
  endScript,
  holdResult,
  type OuterScript,
  reportError,
} from '../scripts/script-calls.ts'
import { listInGroups, unlistFromGroups } from './groups.ts'
import { joinGame } from './own-game.ts'
import { childRecords, hold, markLoose } from './slot-table.ts'
import type { TreeCore } from './tree-core.ts'

const hasChildren = (record: NodeRecord): boolean => views.childCount[record.slot] > 0

/** Nodes that are hearing ENTER_TREE. One that leaves from there has had no `enterTree`, so it gets no `exitTree`. */
const arriving = /* @__PURE__ */ new Set<NodeRecord>()

/** The innermost node whose `enterTree` or `ready` is running. */
export let settingUp: NodeRecord | null = null
const outerSetUps: (NodeRecord | null)[] = []

function beginSetUp(record: NodeRecord): OuterScript {
  outerSetUps.push(settingUp)
  settingUp = record
  return beginScript(record)
}

function endSetUp(outer: OuterScript): void {
  endScript(outer)
  settingUp = outerSetUps.pop() ?? null
}

export function enterBranch(record: NodeRecord, core: TreeCore): void {
  const { leftAt } = record
  arrive(record, core)
  if (record.leftAt !== leftAt) return
  const outer = beginSetUp(record)
  try {
    holdResult(record.node.enterTree(), record)
  } catch (error) {
    reportError(error)
  }
  endSetUp(outer)
  announceEntry(record, leftAt)
  if (hasChildren(record)) enterChildren(record, leftAt)
}

function arrive(record: NodeRecord, core: TreeCore): void {
  hold(record)
  if (!(record.state & INSPECTED)) inspect(record)
  record.state |= INSIDE
  joinGame(record, core)
  core.nodeCount++
  listInGroups(record)
  if (typeof record.extras?.drawLayer === 'string') callScript(resolveDrawLayer, undefined, record)
  if (record.state & NEEDS_REDRAW) core.redraws.push(record)
  if (record.state & DEAF) return
  arriving.add(record)
  notify(record, NOTIFICATION.ENTER_TREE)
  arriving.delete(record)
}

function announceEntry(record: NodeRecord, leftAt: number): void {
  if (record.leftAt === leftAt) record.extras?.signals?.treeEntered?.emit()
  if (record.leftAt === leftAt) record.core!.tree.nodeAdded.emit(record.node)
  if (record.leftAt === leftAt) record.parent?.extras?.signals?.childEnteredTree?.emit(record.node)
}

function enterChildren(record: NodeRecord, leftAt: number): void {
  for (const child of childRecords(record)) {
    if (record.leftAt === leftAt && child.parent === record && !(child.state & INSIDE)) enterBranch(child, record.core!)
  }
}

export function readyBranch(record: NodeRecord): void {
  if (!reachReady(record)) return
  const outer = beginSetUp(record)
  try {
    holdResult(record.node.ready(), record)
  } catch (error) {
    reportError(error)
  }
  endSetUp(outer)
  record.extras?.signals?.readied?.emit()
}

/** Readies the children, and sends the notifications. Returns whether the node's own `ready` is due. */
function reachReady(record: NodeRecord): boolean {
  if ((record.state & (INSIDE | READY_REACHED)) !== INSIDE) return false
  const { leftAt } = record
  record.state |= READY_REACHED
  if (hasChildren(record)) for (const child of childRecords(record)) if (child.parent === record) readyBranch(child)

  if (record.leftAt === leftAt) notify(record, NOTIFICATION.POST_ENTER_TREE)
  if (record.leftAt !== leftAt || record.state & READIED) return false
  record.state |= READIED
  switchOnOverriddenCallbacks(record)
  notify(record, NOTIFICATION.READY)
  // `ready` runs once, so a node that has only moved meanwhile must not miss it.
  return record.slot !== 0
}

/** Adds the nodes that have a `treeExited` signal to `exited`, for the caller to emit once the branch is unlinked. */
export function exitBranch(record: NodeRecord, exited: NodeRecord[]): void {
  const { node, parent } = record
  const core = record.core!
  record.state |= EXITING
  if (hasChildren(record)) {
    for (const child of childRecords(record).reverse()) {
      if (child.parent === record && child.state & INSIDE) exitBranch(child, exited)
    }
  }

  if (arriving.size === 0 || !arriving.delete(record)) callScript(node.exitTree, node, undefined, record)
  record.extras?.signals?.treeExiting?.emit()
  notify(record, NOTIFICATION.EXIT_TREE)
  core.tree.nodeRemoved.emit(node)
  parent?.extras?.signals?.childExitingTree?.emit(node)
  markOutside(record)
  markLoose(record)
  if (record.extras?.signals?.treeExited) exited.push(record)
}

/** The bookkeeping of an exit, with no calls to scripts. */
export function markOutside(record: NodeRecord): void {
  unlistFromGroups(record)
  handOverGroupQueue(record)
  noteDeparture(record)
  record.state &= ~(INSIDE | EXITING | READY_REACHED)
  record.core!.nodeCount--
}
