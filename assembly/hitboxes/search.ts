// Finds what probes overlap. A probe is any row: a hitbox, or the shape that a query asks about. Following one bucket's
// chain waits for memory at every link, so the chains of many probes are followed side by side, a link in each round.
import { RUNS } from '../abi'
import { IntList } from '../collections'
import { flags } from '../columns'
import { bit, F64, I32, lowBits, newI32 } from '../target'
import { cellAt, CELLS, Grid, grids, wrap } from './grid'
import { overlap } from './overlap'
import { bounds, CELL, links, NEXT_IN_BUCKET, NODE, REACH_X, REACH_Y, ROW, X, Y } from './rows'

// A lead is a hitbox that a probe has yet to be tested against.
const LEAD_PROBE = 0
const LEAD_HITBOX = 1
/** The cell that is being searched, since others may share its bucket. */
const LEAD_CELL = 2
const LEAD = 3
const MOST_LEADS = 512

const leads: I32 = newI32((MOST_LEADS + 1) * LEAD)
let leadsEnd: i32 = 0
/** At each lead's index: the next hitbox in the bucket, doubled, plus 1 if the bounds meet. */
const sightings: I32 = newI32(MOST_LEADS * LEAD)
/** Pairs of (probe, hitbox) whose bounds meet. */
const meetings: I32 = newI32((MOST_LEADS + 1) * 2)
let mostFound: i32 = 0

/** The hitboxes that the search has found, in no order. */
export const found = new IntList()
/** The probe that overlaps each of those. */
export const finders = new IntList()

/** Starts a search, which gives up once it has found more than `most`. */
export function beginSearch(most: i32): void {
  found.length = 0
  finders.length = 0
  mostFound = most
}

/** Looks for the hitboxes on these layers that overlap a probe, but for those on its own node. */
export function searchAround(probe: i32, tree: i32, mask: i32): void {
  for (let i = 0; i < grids.length; i++) {
    const grid = grids[i]
    if (grid.layer & mask && grid.tree === tree && grid.members.length > 0) searchGrid(grid, probe)
  }
}

export function endSearch(): void {
  while (leadsEnd > 0 && found.length <= mostFound) followLeads()
  leadsEnd = 0
}

function meets(boxes: F64, a: i32, b: i32): i32 {
  const meetsInX = bit(Math.abs(boxes[a + X] - boxes[b + X]) <= boxes[a + REACH_X] + boxes[b + REACH_X])
  return meetsInX & bit(Math.abs(boxes[a + Y] - boxes[b + Y]) <= boxes[a + REACH_Y] + boxes[b + REACH_Y])
}

/** For a pair whose bounds meet. */
function confirm(probe: i32, id: i32): void {
  const node = links[(id << ROW) + NODE]
  if (node === links[(probe << ROW) + NODE] || !(flags[node] & RUNS) || !overlap(probe << ROW, id << ROW)) return
  found.push(id)
  finders.push(probe)
}

function searchGrid(grid: Grid, probe: i32): void {
  const at = probe << ROW
  const reachX = bounds[at + REACH_X] + grid.reach
  const reachY = bounds[at + REACH_Y] + grid.reach
  const left = Math.floor((bounds[at + X] - reachX) * grid.cellsPerPixel)
  const top = Math.floor((bounds[at + Y] - reachY) * grid.cellsPerPixel)
  const columns = Math.floor((bounds[at + X] + reachX) * grid.cellsPerPixel) - left + 1.0
  const rows = Math.floor((bounds[at + Y] + reachY) * grid.cellsPerPixel) - top + 1.0
  const count = columns * rows < CELLS ? lowBits(columns * rows) : grid.members.length
  if (count >= grid.members.length) {
    searchMembers(grid.members, probe)
    return
  }
  const firstColumn = inline.always(wrap(left))
  const firstRow = inline.always(wrap(top))
  const width = lowBits(columns)
  // One loop with no branch on a row's end or an empty bucket, since neither can be predicted.
  for (let i = 0, column = 0, row = 0; i < count; i++) {
    if (leadsEnd === MOST_LEADS * LEAD) endSearch()
    const cell = cellAt(firstColumn + column, firstRow + row)
    const id = grid.buckets[grid.bucketOf(cell)]
    leads[leadsEnd + LEAD_PROBE] = probe
    leads[leadsEnd + LEAD_HITBOX] = id
    leads[leadsEnd + LEAD_CELL] = cell
    leadsEnd += bit(id !== 0) * LEAD
    const isRowEnd = bit(++column === width)
    row += isRowEnd
    column -= isRowEnd * width
  }
}

function searchMembers(members: IntList, probe: i32): void {
  const boxes = bounds
  const ids = members.data
  for (let i = 0, count = members.length; i < count && found.length <= mostFound; i++) {
    const isMet = inline.always(meets(boxes, probe << ROW, ids[i] << ROW))
    if (isMet !== 0) confirm(probe, ids[i])
  }
}

/** Tests each lead, and moves it on to the next hitbox in its bucket. */
function followLeads(): void {
  const boxes = bounds
  const chains = links
  const open = leads
  const seen = sightings
  const met = meetings
  const end = leadsEnd
  // Nothing in this loop depends on an earlier turn, so the processor fetches many rows at once.
  for (let lead = 0; lead < end; lead += LEAD) {
    const at = open[lead + LEAD_HITBOX] << ROW
    const isMet = inline.always(meets(boxes, open[lead + LEAD_PROBE] << ROW, at))
    seen[lead] = (chains[at + NEXT_IN_BUCKET] << 1) | (isMet & bit(chains[at + CELL] === open[lead + LEAD_CELL]))
  }
  let keptEnd = 0
  let metEnd = 0
  for (let lead = 0; lead < end; lead += LEAD) {
    const probe = open[lead + LEAD_PROBE]
    const cell = open[lead + LEAD_CELL]
    const sighting = seen[lead]
    met[metEnd] = probe
    met[metEnd + 1] = open[lead + LEAD_HITBOX]
    metEnd += (sighting & 1) * 2
    open[keptEnd + LEAD_PROBE] = probe
    open[keptEnd + LEAD_HITBOX] = sighting >> 1
    open[keptEnd + LEAD_CELL] = cell
    keptEnd += bit(sighting > 1) * LEAD
  }
  leadsEnd = keptEnd
  for (let i = 0; i < metEnd; i += 2) confirm(met[i], met[i + 1])
}
