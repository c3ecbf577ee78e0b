// Turns overlaps and contacts into signals. Only the difference from what was last signalled counts, so leaving the
// tree and coming back, or changing shape, signals nothing by itself.
import type { Node2D } from '../../core/scene/nodes/node2d.ts'
import { FREEING, type NodeRecord, QUEUED_FREE } from '../../core/scene/nodes/record.ts'
import type { Body, Monitor } from './body.ts'

export function isBeingFreed(record: NodeRecord | null): boolean {
  return record !== null && (record.slot === 0 || (record.state & FREEING) !== 0 || isBeingFreed(record.parent))
}

function isQueued(record: NodeRecord | null): boolean {
  return record !== null && ((record.state & QUEUED_FREE) !== 0 || isQueued(record.parent))
}

function signal(watcher: Body, other: Body, isEntry: boolean): void {
  const monitor = watcher.monitor!
  if (isEntry) monitor.reported.set(other.node, other)
  else monitor.reported.delete(other.node)
  if (isBeingFreed(watcher.record)) return
  const { areaEntered, areaExited, bodyEntered, bodyExited } = monitor
  const [entered, exited] = other.kind === 'area' ? [areaEntered, areaExited] : [bodyEntered, bodyExited]
  ;(isEntry ? entered : exited)?.emit(other.node)
}

/** Signals that a body has gone, unless its node is still there in another body, as a tile map may be. */
function leave(watcher: Body, other: Body): void {
  const { current, reported } = watcher.monitor!
  if (reported.get(other.node) !== other) return
  const heir = other.tiles && [...current.keys()].find(({ node }) => node === other.node)
  if (heir) reported.set(other.node, heir)
  else signal(watcher, other, false)
}

/** Ends a body's overlaps and contacts while its node can still be read. */
export function signalFreeing(body: Body): void {
  for (const watcher of body.watchers ?? []) {
    watcher.monitor!.current.delete(body)
    if (watcher.monitor!.reported.get(body.node) === body) signal(watcher, body, false)
  }
  body.watchers = null
  const { monitor } = body
  if (!monitor) return
  for (const other of [...monitor.current.keys(), ...monitor.reported.values()]) other.watchers?.delete(body)
  monitor.current.clear()
  monitor.reported.clear()
}

/** The nodes that a body has been told that it touches, and that are still in the world. */
export function touchedNodes({ reported }: Monitor, wantsAreas: boolean): Node2D[] {
  const bodies = [...reported.values()]
  return bodies.filter(({ space, kind }) => space && (kind === 'area') === wantsAreas).map(({ node }) => node)
}

/** Has an area know of an overlap that began before anything could have listened. */
export function adoptOverlap(area: Body, other: Body): void {
  const { current, reported } = area.monitor!
  current.set(other, 1)
  if (!reported.has(other.node)) reported.set(other.node, other)
  ;(other.watchers ??= new Set()).add(area)
}

export class Touches {
  #changes: [watcher: Body, other: Body][] = []

  /** Adds or takes away a reason for which `watcher` touches `other`. */
  count(watcher: Body, other: Body, change: 1 | -1): void {
    if (!watcher.monitor) return
    const { current } = watcher.monitor
    const reasons = (current.get(other) ?? 0) + change
    if (reasons > 0) {
      current.set(other, reasons)
      ;(other.watchers ??= new Set()).add(watcher)
    } else current.delete(other)
    this.#changes.push([watcher, other])
  }

  /** Call as a body leaves its space. If it is back by the next step, its overlaps begin again and nothing is signalled. */
  endOverlapsOf(body: Body): void {
    if (body.watchers) for (const area of body.watchers) if (area.monitor!.current.has(body)) this.count(area, body, -1)
    if (body.monitor) for (const other of body.monitor.current.keys()) this.count(body, other, -1)
  }

  /** Signals all exits and then all entries, each in the order in which the bodies entered the space. */
  deliver(): void {
    if (this.#changes.length === 0) return
    const changes = this.#changes.sort((a, b) => a[0].serial - b[0].serial || a[1].serial - b[1].serial)
    this.#changes = []
    // What a script has queued for freeing before now is as good as gone. What a handler queues still has its hits.
    const entries = changes.filter(([watcher, other]) => !isQueued(watcher.record) && !isQueued(other.record))
    for (const [watcher, other] of changes) {
      if (watcher.monitor!.current.has(other)) continue
      other.watchers?.delete(watcher)
      leave(watcher, other)
    }
    // Which entries are due is settled first, since a handler that reshapes a body ends its contacts until the next step.
    for (const [watcher, other] of entries.filter(([{ monitor }, touched]) => monitor!.current.has(touched))) {
      if (watcher.space && other.space && !watcher.monitor!.reported.has(other.node)) signal(watcher, other, true)
    }
  }
}
