// Decides which game serves a node that is outside a tree: its last, else the one stepping, else the newest, else the next.
import { kernel } from '../kernel/index.ts'
import { DeferredQueue } from './deferred-queue.ts'
import { FREEING, type NodeRecord, QUEUED_FREE } from './record.ts'
import { hold } from './slot-table.ts'
import type { TreeCore } from './tree-core.ts'

const live: TreeCore[] = []
const callsForNextTree = /* @__PURE__ */ new DeferredQueue()
const freesForNextTree: NodeRecord[] = []

/** The tree that serves a node, or code that belongs to none. */
export function servingTree(record: NodeRecord | null): TreeCore | undefined {
  if (record?.core && !record.core.destroyed) return record.core
  return live.find((core) => core.stepping) ?? live.at(-1)
}

export function treeStarted(core: TreeCore): void {
  live.push(core)
  callsForNextTree.moveTo(core.deferred)
  for (const record of freesForNextTree.splice(0)) if (record.slot !== 0) kernel.queueFree(core.id, record.slot)
}

export function treeEnded(core: TreeCore): void {
  live.splice(live.indexOf(core), 1)
}

/** The call is dropped if `target` is freed first. With no target, it goes to the tree that serves `origin`. */
export function defer(
  target: NodeRecord | null,
  call: (...args: never) => unknown,
  args?: readonly unknown[],
  origin: NodeRecord | null = null,
): void {
  const queue = servingTree(target ?? origin)?.deferred ?? callsForNextTree
  queue.push(target, call, args)
}

export function queueFree(record: NodeRecord): void {
  if (record.state & (QUEUED_FREE | FREEING)) return
  hold(record)
  record.state |= QUEUED_FREE
  const core = servingTree(record)
  if (core) kernel.queueFree(core.id, record.slot)
  else freesForNextTree.push(record)
}
