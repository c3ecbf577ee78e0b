// How the engine tells one node that something happened: notifications, its built-in signals, and clean-ups.
import { views, WATCHED, WATCHES_CHILDREN } from '../../kernel/index.ts'
import { halt } from '../scripts/runaway.ts'
import { callScript } from '../scripts/script-calls.ts'
import { Signal } from '../scripts/signal.ts'
import { NOTIFICATION } from './notifications.ts'
import { alive, DEAF, extrasOf, INSIDE, NEEDS_REDRAW, type NodeRecord, type NodeSignals } from './record.ts'
import { ON_NOTIFICATION } from './symbols.ts'

/** Built-in behaviour hears first, except on the way out, and alone while a loop is being stopped. Call only inside `contain`. */
export function notify(record: NodeRecord, what: number): void {
  if (record.state & DEAF || record.slot === 0) return
  const { node } = record
  if (halt) return callScript(node[ON_NOTIFICATION], node, what, record)
  const outward = what === NOTIFICATION.EXIT_TREE || what === NOTIFICATION.PREDELETE
  callScript(outward ? node.notification : node[ON_NOTIFICATION], node, what, record)
  if (record.slot !== 0) callScript(outward ? node[ON_NOTIFICATION] : node.notification, node, what, record)
}

/** One of a node's built-in signals, made on first use. */
export function signalOf<K extends keyof NodeSignals>(record: NodeRecord, name: K): NonNullable<NodeSignals[K]> {
  const signals = (extrasOf(alive(record)).signals ??= {})
  views.flags[record.slot] |= name.startsWith('child') ? WATCHES_CHILDREN : WATCHED
  return (signals[name] ??= new Signal(record.node) as never)
}

/** Runs `cleanup` right after the node is freed. Returns a function that calls that off. */
export function onFree(record: NodeRecord, cleanup: () => void): () => void {
  const cleanups = (extrasOf(alive(record)).cleanups ??= new Set())
  cleanups.add(cleanup)
  views.flags[record.slot] |= WATCHED
  return () => void cleanups.delete(cleanup)
}

/** Has the node's `ON_REDRAW` run once before the next frame in which it is inside a tree is drawn. */
export function requestRedraw(record: NodeRecord): void {
  if (alive(record).state & NEEDS_REDRAW) return
  record.state |= NEEDS_REDRAW
  if (record.state & INSIDE) record.core!.redraws.push(record)
}
