// Turns overlaps and contacts into signals. Only the difference from what was last signalled counts, so leaving the
// tree and coming back, or changing shape, signals nothing by itself.
import type { Node2D } from '../scene/node2d.ts'
import { FREEING, type NodeRecord } from '../scene/record.ts'
import type { Body } from './body.ts'

function isBeingFreed(record: NodeRecord | null): boolean {
  return record !== null && (record.slot === 0 || (record.state & FREEING) !== 0 || isBeingFreed(record.parent))
}

function signal(watcher: Body, other: Body, isEntry: boolean): void {
  const monitor = watcher.monitor!
  if (isEntry) monitor.reported.add(other)
  else monitor.reported.delete(other)
  // One node may have several bodies, as a tile map does.
  if (other.firstWatched === other.record) {
    for (const known of monitor.reported) if (known !== other && known.node === other.node) return
  }
  if (isBeingFreed(watcher.record)) return
  const { areaEntered, areaExited, bodyEntered, bodyExited } = monitor
  const [entered, exited] = other.kind === 'area' ? [areaEntered, areaExited] : [bodyEntered, bodyExited]
  ;(isEntry ? entered : exited)?.emit(other.node)
}

/** Ends a body's overlaps and contacts while its node can still be read. */
export function signalFreeing(body: Body): void {
  for (const watcher of body.watchers ?? []) {
    watcher.monitor!.current.delete(body)
    if (watcher.monitor!.reported.has(body)) signal(watcher, body, false)
  }
  body.watchers = null
  const { monitor } = body
  if (!monitor) return
  for (const other of [...monitor.current.keys(), ...monitor.reported]) other.watchers?.delete(body)
  monitor.current.clear()
  monitor.reported.clear()
}

/** The nodes that a body has been told that it touches, and that are still in the world. */
export function touchedNodes({ monitor }: Body, wantsAreas: boolean): Node2D[] {
  const bodies = [...(monitor?.reported ?? [])].filter(({ space, kind }) => space && (kind === 'area') === wantsAreas)
  return [...new Set(bodies.map(({ node }) => node))]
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

  /** Signals all exits and then all entries, each in the order in which the bodies entered the space. */
  deliver(): void {
    if (this.#changes.length === 0) return
    const changes = this.#changes.sort((a, b) => a[0].serial - b[0].serial || a[1].serial - b[1].serial)
    this.#changes = []
    for (const [watcher, other] of changes) {
      const { current, reported } = watcher.monitor!
      if (current.has(other)) continue
      other.watchers?.delete(watcher)
      if (reported.has(other)) signal(watcher, other, false)
    }
    // Which entries are due is settled first, since a handler that reshapes a body ends its contacts until the next step.
    for (const [watcher, other] of changes.filter(([{ monitor }, touched]) => monitor!.current.has(touched))) {
      if (watcher.space && other.space && !watcher.monitor!.reported.has(other)) signal(watcher, other, true)
    }
  }
}
