// Adding, removing and moving nodes. Each edit checks everything first, so a refused one has changed nothing.
import { checkInteger } from '../../checks.ts'
import { kernel, LINK_CYCLE, LINKED, MAX_DEPTH, views } from '../../kernel/index.ts'
import { notify } from '../nodes/node-events.ts'
import { NOTIFICATION } from '../nodes/notifications.ts'
import { checkForShadowing } from '../nodes/overrides.ts'
import {
  alive,
  EXITING,
  familyOf,
  FREEING,
  INSIDE,
  isAncestor,
  nodeError,
  type NodeRecord,
  pathOf,
  READY_REACHED,
} from '../nodes/record.ts'
import { BEFORE_ADOPTING, ON_CHILD_MOVED, RECORD } from '../nodes/symbols.ts'
import { adoptSignalFields } from '../scripts/signal.ts'
import { childAt, noteChildEdit } from './child-snapshot.ts'
import { noteMoveInGroups } from './groups.ts'
import { enterBranch, exitBranch, readyBranch, settingUp } from './lifecycle.ts'
import { releaseName, takeName } from './names.ts'
import { cutOutsideOwners, type Ownership, restoreOwners } from './ownership.ts'
import { hold, walkBranch } from './slot-table.ts'
import type { TreeCore } from './tree-core.ts'

/** The tops of the branches that are being removed or freed right now, and the parents that they are moving to. */
export const departing: NodeRecord[] = []

/** The tops of the branches that `reparent` is taking from their old parents right now. */
const reparenting: NodeRecord[] = []

/** Whether a node that is leaving the tree is on its way to another parent, alone or with its branch. */
export function isBeingReparented(record: NodeRecord): boolean {
  return reparenting.some((top) => top === record || isAncestor(top, record))
}

export function requireNotRoot(record: NodeRecord): void {
  if (record.parent || !(record.state & INSIDE)) return
  throw nodeError(record, 'ROOT_IS_FIXED', 'is the root of its tree. End the tree with game.destroy().')
}

/** A node cannot leave while it, or a node below it, is already halfway out. */
export function requireNotBusy(record: NodeRecord): void {
  if (departing.length === 0) return
  if (!(record.state & EXITING) && !departing.some((top) => top === record || isAncestor(record, top))) return
  throw nodeError(record, 'NODE_BUSY', 'is in the middle of a removal. Use queueFree() or callDeferred() from here.')
}

function requireChild(parent: NodeRecord, child: NodeRecord): void {
  if (alive(child).parent === alive(parent)) return
  throw nodeError(child, 'NOT_A_CHILD', `is not a child of "${pathOf(parent)}". Call this on its own parent.`)
}

function requireLinked(verdict: number, parent: NodeRecord, child: NodeRecord): void {
  if (verdict === LINKED) return
  const target = `cannot go under "${pathOf(parent)}"`
  throw verdict === LINK_CYCLE
    ? nodeError(child, 'CYCLE', `${target}, which is in its own branch. Remove that node from the branch first.`)
    : nodeError(child, 'TOO_DEEP', `${target}: the tree would pass ${MAX_DEPTH} levels. Use siblings, not nesting.`)
}

function announceChildOrder(parent: NodeRecord): void {
  notify(parent, NOTIFICATION.CHILD_ORDER_CHANGED)
  parent.extras?.signals?.childOrderChanged?.emit()
}

function link(parent: NodeRecord, child: NodeRecord, readableName = false): void {
  alive(parent)
  requireNotRoot(alive(child))
  if (child.parent) {
    requireLinked(kernel.checkLink(parent.slot, child.slot), parent, child)
    throw nodeError(child, 'ALREADY_HAS_PARENT', 'already has a parent. Use reparent(), or remove it first.')
  }
  if (child.state & FREEING) throw nodeError(child, 'NODE_BUSY', 'is being freed. Make a new node instead.')
  checkForShadowing(child)
  requireLinked(kernel.link(parent.slot, child.slot), parent, child)
  hold(child)
  child.parent = parent
  child.addedBy = settingUp
  if (settingUp) child.addedAs = familyOf(settingUp).addedInSetUp++
  takeName(parent, child, readableName)
  noteChildEdit(parent, child)
  adoptSignalFields(child)
}

/** It lies on the stack under each nested `ready`, as lifecycle.ts explains. */
export function addChild(parent: NodeRecord, child: NodeRecord, readableName?: boolean): void {
  link(parent, child, readableName)
  notify(child, NOTIFICATION.PARENTED)
  // A child of a node that is on its way out would only have to leave again.
  if (child.parent === parent && !(child.state & INSIDE) && (parent.state & (INSIDE | EXITING)) === INSIDE) {
    const core = parent.core!
    enterBranch(child, core)
    if (child.parent === parent && parent.state & READY_REACHED) readyBranch(child)
    core.tree.treeChanged.emit()
  }
  announceChildOrder(parent)
}

/** The facade's half of unlinking. */
export function forgetParent(parent: NodeRecord, child: NodeRecord): void {
  releaseName(parent, child)
  child.parent = null
  noteChildEdit(parent, child)
}

/** Returns the tree that the branch was in, if any. */
function leaveTree(top: NodeRecord, exited: NodeRecord[]): TreeCore | null {
  if (!(top.state & INSIDE)) return null
  exitBranch(top, exited)
  return top.core
}

/** Takes a node from its parent, with every callback. Returns the owner links that this cut. */
export function detach(parent: NodeRecord, child: NodeRecord): Ownership[] {
  const exited: NodeRecord[] = []
  departing.push(child)
  let core = leaveTree(child, exited)
  notify(child, NOTIFICATION.UNPARENTED)
  // A script may have answered by adding the parent to a tree, with the child still in it.
  core ??= leaveTree(child, exited)
  departing.pop()

  hold(child)
  kernel.unlink(child.slot)
  forgetParent(parent, child)
  // A branch under a node that is being freed was looked over when that node was detached.
  const cut = parent.state & FREEING && !parent.parent && child.state & FREEING ? [] : cutOutsideOwners(child)
  core?.tree.treeChanged.emit()
  announceChildOrder(parent)
  for (const record of exited) record.extras?.signals?.treeExited?.emit()
  return cut
}

export function removeChild(parent: NodeRecord, child: NodeRecord): void {
  requireChild(parent, child)
  requireNotBusy(child)
  detach(parent, child)
}

function adopt(parent: NodeRecord, child: NodeRecord): void {
  ;(parent.node as { [BEFORE_ADOPTING]?(): void })[BEFORE_ADOPTING]?.()
  addChild(parent, child)
}

export function reparent(child: NodeRecord, parent: NodeRecord): void {
  if (alive(child).parent === alive(parent)) return
  if (!child.parent) return adopt(parent, child)
  requireNotBusy(child)
  requireLinked(kernel.checkLink(parent.slot, child.slot), parent, child)
  departing.push(parent)
  reparenting.push(child)
  const cut = detach(child.parent, child)
  reparenting.pop()
  departing.pop()
  // A listener that heard of the removal may have freed the node, or found it another parent.
  if (child.slot !== 0 && !child.parent) adopt(parent, child)
  restoreOwners(cut)
}

/** Takes a child out of the lists that its place matters to, or puts it back. */
function noteMove(parent: NodeRecord, child: NodeRecord): void {
  noteChildEdit(parent, child)
  if (child.state & INSIDE) walkBranch(child, noteMoveInGroups)
}

export function moveChild(parent: NodeRecord, child: NodeRecord, index: number): void {
  requireChild(parent, child)
  const count = views.childCount[parent.slot]
  checkInteger(`The index for moveChild among ${count} children`, index, -count, count)
  const holder = childAt(parent, index < 0 ? index + count : Math.min(index, count - 1))[RECORD]
  if (holder === child) return
  noteMove(parent, child)
  kernel.displaceSibling(child.slot, holder.slot)
  noteMove(parent, child)
  ;(parent.node as { [ON_CHILD_MOVED]?(): void })[ON_CHILD_MOVED]?.()
  if (parent.state & INSIDE) parent.core!.tree.treeChanged.emit()
  announceChildOrder(parent)
}
