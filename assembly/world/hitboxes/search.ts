// Finds what probes overlap. A probe is any row: a hitbox, or the shape that a query asks about. Following one bucket's
// chain waits for memory at every link, so the chains of many probes are followed side by side, a link in each round.
import { RUNS } from '../../abi'
import { IntList } from '../../core/collections'
import { flags } from '../../core/columns'
import { bit, F64, I32, lowBits, newI32, toReal } from '../../target'
import { CELL_SHIFT, CELL_STEPS, Grid, grids, wrap } from './grid'
import { overlap } from './overlap'
import { bounds, links, NEXT_IN_BUCKET, NODE, REACH_X, REACH_Y, ROW, SPOT, spots, STEP_X, STEP_Y, X, Y } from './rows'

// A lead is a probe's search of one cell.
const LEAD_PROBE = 0
/** The next hitbox in the cell's bucket. */
const LEAD_HITBOX = 1
// The first and last steps, within the cell, at which the centre of one that overlaps may be.
const LEAD_LEFT = 2
const LEAD_RIGHT = 3
const LEAD_TOP = 4
const LEAD_BOTTOM = 5
const LEAD = 6
const MOST_LEADS = 512
/** A search of more cells than this reads every member instead. */
const MOST_CELLS = 32768.0

const leads: I32 = newI32(MOST_LEADS * LEAD)
let leadsEnd: i32 = 0
/** The offsets of the leads that have hitboxes left. */
const openLeads: I32 = newI32(MOST_LEADS)
/** Pairs of (probe, hitbox) that a round has found near each other. */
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
  let count = 0
  for (let lead = 0; lead < leadsEnd; lead += LEAD) openLeads[count++] = lead
  while (count > 0 && found.length <= mostFound) count = followLeads(count)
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
  const firstX = Math.floor((bounds[at + X] - reachX) * grid.stepsPerPixel)
  const firstY = Math.floor((bounds[at + Y] - reachY) * grid.stepsPerPixel)
  const width = Math.floor((bounds[at + X] + reachX) * grid.stepsPerPixel) - firstX
  const height = Math.floor((bounds[at + Y] + reachY) * grid.stepsPerPixel) - firstY
  const cells = (width / toReal(CELL_STEPS) + 1.0) * (height / toReal(CELL_STEPS) + 1.0)
  if (!(cells < Math.min(MOST_CELLS, toReal(grid.members.length)))) {
    searchMembers(grid.members, probe)
    return
  }
  // Sums stay small by counting from the corner of the first cell.
  const cornerX = inline.always(wrap(firstX))
  const cornerY = inline.always(wrap(firstY))
  const left = cornerX & (CELL_STEPS - 1)
  const top = cornerY & (CELL_STEPS - 1)
  const right = left + lowBits(width)
  const bottom = top + lowBits(height)
  const columns = (right >> CELL_SHIFT) + 1
  const open = leads
  // One loop with no branch on a row's end or an empty bucket, since neither can be predicted.
  for (let i = columns * ((bottom >> CELL_SHIFT) + 1), x = 0, y = 0; i > 0; i--) {
    if (leadsEnd === MOST_LEADS * LEAD) endSearch()
    const lead = leadsEnd
    const cellX = (cornerX - left + x) | 0
    const cellY = (cornerY - top + y) | 0
    const id = grid.buckets[grid.bucketAt(cellX, cellY)]
    open[lead + LEAD_PROBE] = probe
    open[lead + LEAD_HITBOX] = id
    open[lead + LEAD_LEFT] = cellX + (left > x ? left - x : 0)
    open[lead + LEAD_RIGHT] = cellX + (right - x < CELL_STEPS ? right - x : CELL_STEPS - 1)
    open[lead + LEAD_TOP] = cellY + (top > y ? top - y : 0)
    open[lead + LEAD_BOTTOM] = cellY + (bottom - y < CELL_STEPS ? bottom - y : CELL_STEPS - 1)
    leadsEnd = lead + bit(id !== 0) * LEAD
    const isRowEnd = x + CELL_STEPS > right
    x = isRowEnd ? 0 : x + CELL_STEPS
    y += bit(isRowEnd) << CELL_SHIFT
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

/** Tests the hitbox that each open lead has reached, and moves the lead on. Returns how many stay open. */
function followLeads(count: i32): i32 {
  const places = spots
  const words = leads
  const open = openLeads
  const met = meetings
  let kept = 0
  let metEnd = 0
  for (let i = 0; i < count; i++) {
    const lead = open[i]
    const id = words[lead + LEAD_HITBOX]
    const x = places[id * SPOT + STEP_X]
    const y = places[id * SPOT + STEP_Y]
    const next = places[id * SPOT + NEXT_IN_BUCKET]
    // Outside the range, one of these differences is negative.
    const gapsInX = (x - words[lead + LEAD_LEFT]) | (words[lead + LEAD_RIGHT] - x)
    const gapsInY = (y - words[lead + LEAD_TOP]) | (words[lead + LEAD_BOTTOM] - y)
    met[metEnd] = words[lead + LEAD_PROBE]
    met[metEnd + 1] = id
    metEnd += bit((gapsInX | gapsInY) >= 0) * 2
    words[lead + LEAD_HITBOX] = next
    open[kept] = lead
    kept += bit(next !== 0)
  }
  confirmMeetings(metEnd)
  return kept
}

function confirmMeetings(end: i32): void {
  const boxes = bounds
  const met = meetings
  // Nothing in this loop depends on an earlier turn, so the processor fetches many rows at once.
  for (let i = 0; i < end; i += 2) met[i + 1] *= inline.always(meets(boxes, met[i] << ROW, met[i + 1] << ROW))
  for (let i = 0; i < end; i += 2) if (met[i + 1] !== 0) confirm(met[i], met[i + 1])
}
