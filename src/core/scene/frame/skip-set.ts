// A node that leaves the tree during a pass, a group call or an input stage is skipped until the outermost of those
// ends, even if it comes straight back. Times on a counter of departures stand in for a set.
import { INSIDE, type NodeRecord } from '../nodes/record.ts'

let departures = 0
let depth = 0
let outermostBeganAt = 0

export function noteDeparture(record: NodeRecord): void {
  record.leftAt = ++departures
}

export function isSkipped(record: NodeRecord): boolean {
  return record.leftAt > outermostBeganAt || !(record.state & INSIDE)
}

/** Runs a walk over a snapshot of nodes, during which `isSkipped` applies. */
export function withSkipSet(walk: () => void): void {
  if (depth++ === 0) outermostBeganAt = departures
  try {
    walk()
  } finally {
    depth--
  }
}
