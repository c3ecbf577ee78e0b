// A node's work belongs to its own game: the one that it is in, or was last in. A node that has none is served by the
// game whose script is running, or by the only game there is. Failing those, it keeps its work until it enters a tree.
import { kernel, STARTS_GROUP } from '../../kernel/index.ts'
import { DeferredQueue } from '../frame/deferred-queue.ts'
import { extrasOf, FREEING, IN_DELETE_QUEUE, type NodeRecord, QUEUED_FREE } from '../nodes/record.ts'
import { gameFor, liveGames } from '../scripts/script-scope.ts'
import { findFlagged, hold } from './slot-table.ts'
import type { TreeCore } from './tree-core.ts'
import { RECORD } from '../nodes/symbols.ts'

/** Calls that belong to no node and no game. The next game to flush runs them. */
const unclaimedCalls = /* @__PURE__ */ new DeferredQueue()
/** Nodes that were given work while there was no game. If the first to step is the only one, it serves them. */
const earlyNodes: NodeRecord[] = []
/** Games that may still hold work of nodes that have gone to another. */
const formerGames = /* @__PURE__ */ new Set<TreeCore>()

/** The game to give a node's work to, if it has one yet. The node remembers it, so that the work can follow the node. */
export function gameForWork(record: NodeRecord): TreeCore | null {
  return (record.core = gameFor(record))
}

/** A game to measure a node's text in. Fonts are the page's, so for a node with no game any will do. */
export function gameForText(record: NodeRecord): TreeCore | null {
  return gameFor(record) ?? liveGames[0] ?? null
}

/** Leaves work with a node, which hands it to the game whose tree it next enters. */
export function keepUntilEntry(record: NodeRecord, start: (game: TreeCore) => void): void {
  ;(extrasOf(record).keptWork ??= []).push(start)
  if (liveGames.length === 0) earlyNodes.push(record)
}

/** Makes a game a node's own, as when the node enters its tree. */
export function joinGame(record: NodeRecord, game: TreeCore): void {
  if (record.core !== game && record.core && !record.core.destroyed) formerGames.add(record.core)
  record.core = game
  const kept = record.extras?.keptWork
  if (!kept) return
  record.extras!.keptWork = null
  for (const start of kept) start(game)
}

/** Moves the work of the nodes that have changed games. Call before a game runs any such work, or ends. */
export function handOverWork(): void {
  if (formerGames.size === 0) return
  for (const game of formerGames) {
    if (game.destroyed) continue
    game.deferred.redirect((target) => target?.core?.deferred ?? game.deferred)
    for (const head of findFlagged(game.tree.root[RECORD], STARTS_GROUP)) {
      const queue = head.extras?.groupQueue
      queue?.redirect((target) => (target?.core && target.core !== game ? target.core.deferred : queue))
    }
    kernel.handOverQueuedFrees(game.id)
    game.services.named('time').handOver()
  }
  formerGames.clear()
}

/** Runs a game's deferred calls. */
export function flushDeferred(game: TreeCore): void {
  if (earlyNodes.length > 0) adoptEarlyNodes(game)
  handOverWork()
  unclaimedCalls.moveTo(game.deferred)
  game.deferred.flush()
}

function adoptEarlyNodes(game: TreeCore): void {
  const early = earlyNodes.splice(0)
  if (liveGames.length === 1) for (const record of early) if (record.slot !== 0 && !record.core) joinGame(record, game)
}

/** The call is dropped if `target` is freed first. With no target, it goes to the game of `origin`. */
export function defer(
  target: NodeRecord | null,
  call: (...args: never) => unknown,
  args?: readonly unknown[],
  origin: NodeRecord | null = null,
): void {
  const queue = target ? gameForWork(target)?.deferred : (gameFor(origin)?.deferred ?? unclaimedCalls)
  if (queue) queue.push(target, call, args)
  else keepUntilEntry(target!, (game) => game.deferred.push(target, call, args))
}

export function queueFree(record: NodeRecord): void {
  if (record.state & (QUEUED_FREE | FREEING)) return
  record.state |= QUEUED_FREE
  const game = gameForWork(record)
  if (game) enqueueFree(record, game)
  else keepUntilEntry(record, enqueueFree.bind(null, record))
}

function enqueueFree(record: NodeRecord, game: TreeCore): void {
  hold(record)
  record.state |= IN_DELETE_QUEUE
  kernel.queueFree(game.id, record.slot)
}
