// Finds the pieces whose bounds meet a probe's. A probe is any row of `bounds`. Following one bucket's chain waits for
// memory at every link, so the chains of many cells, and of many probes, are followed side by side, a link in each round.
import { IntList, roomFor } from '../../core/collections'
import { bit, F64, I32, lowBits, newI32, resize, toReal } from '../../target'
import { bounds, CELL_SHIFT, CELL_STEPS, Grid, NEXT_IN_BUCKET, REACH_X, REACH_Y, ROW, spots } from './grid'
import { STEP_X, STEP_Y, wrap, X, Y } from './grid'
import { World } from './records'

// A lead is a probe's search of one cell.
const LEAD_PROBE = 0
/** The next piece in the cell's bucket. */
const LEAD_PIECE = 1
// The first and last steps, within the cell, at which the centre of one that meets the probe may be.
const LEAD_LEFT = 2
const LEAD_RIGHT = 3
const LEAD_TOP = 4
const LEAD_BOTTOM = 5
const LEAD = 6
/** A search of more cells than this reads every member instead. */
const MOST_CELLS = 32768.0
/** A cell costs about as much as reading this many members. */
const MEMBERS_PER_CELL = 4

let leads: I32 = newI32(0)
/** The offsets of the leads that have pieces left. */
export const openLeads = new IntList()
/** Pairs of (probe, piece), in no order that a result may depend on. The caller empties it. */
export const found = new IntList()

/** Leaves in `found` the pieces of these kinds and layers that reach into a box. */
export function findInBox(world: World, kinds: i32, mask: i32, x: f64, y: f64, halfWidth: f64, halfHeight: f64): void {
  const boxes = bounds
  boxes[X] = x
  boxes[Y] = y
  boxes[REACH_X] = halfWidth
  boxes[REACH_Y] = halfHeight
  found.length = 0
  searchWorld(world, kinds, mask, 0)
  while (openLeads.length > 0) followLeads()
}

/** Adds a probe to the search, which is over once `followLeads` has left no lead open. */
export function searchWorld(world: World, kinds: i32, mask: i32, probe: i32): void {
  const grids = world.grids
  for (let i = 0; i < grids.length; i++) {
    const grid = grids[i]
    if (grid.kind & kinds && grid.layer & mask && grid.members.length > 0) searchGrid(grid, probe)
  }
}

/** As `searchWorld`, in one grid. Call it only before the search's first round. */
export function searchGrid(grid: Grid, probe: i32): void {
  if (grid.members.length <= MEMBERS_PER_CELL) return searchMembers(grid.members, probe)
  const boxes = bounds
  const at = probe * ROW
  // A little more covers rounding.
  const reach = grid.widest + grid.reach / toReal(CELL_STEPS)
  const reachX = boxes[at + REACH_X] + reach
  const reachY = boxes[at + REACH_Y] + reach
  const firstX = Math.floor((boxes[at + X] - reachX) * grid.stepsPerPixel)
  const firstY = Math.floor((boxes[at + Y] - reachY) * grid.stepsPerPixel)
  const width = Math.floor((boxes[at + X] + reachX) * grid.stepsPerPixel) - firstX
  const height = Math.floor((boxes[at + Y] + reachY) * grid.stepsPerPixel) - firstY
  const cells = (width / toReal(CELL_STEPS) + 1.0) * (height / toReal(CELL_STEPS) + 1.0)
  if (cells < MOST_CELLS && cells * toReal(MEMBERS_PER_CELL) < toReal(grid.members.length)) {
    const left = inline.always(wrap(firstX))
    const top = inline.always(wrap(firstY))
    addLeads(grid, probe, left, top, lowBits(width), lowBits(height))
  } else searchMembers(grid.members, probe)
}

function meets(boxes: F64, a: i32, b: i32): i32 {
  const meetsInX = bit(Math.abs(boxes[a + X] - boxes[b + X]) <= boxes[a + REACH_X] + boxes[b + REACH_X])
  return meetsInX & bit(Math.abs(boxes[a + Y] - boxes[b + Y]) <= boxes[a + REACH_Y] + boxes[b + REACH_Y])
}

function searchMembers(members: IntList, probe: i32): void {
  const boxes = bounds
  const ids = members.data
  const list = found
  for (let i = 0, count = members.length; i < count; i++) {
    const isMet = inline.always(meets(boxes, probe * ROW, ids[i] * ROW))
    if (isMet === 0) continue
    list.push(probe)
    list.push(ids[i])
  }
}

function addLeads(grid: Grid, probe: i32, cornerX: i32, cornerY: i32, width: i32, height: i32): void {
  // Sums stay small by counting from the corner of the first cell.
  const left = cornerX & (CELL_STEPS - 1)
  const top = cornerY & (CELL_STEPS - 1)
  const right = left + width
  const bottom = top + height
  const cells = ((right >> CELL_SHIFT) + 1) * ((bottom >> CELL_SHIFT) + 1)
  const list = openLeads
  let count = list.length
  if ((count + cells) * LEAD > leads.length) {
    leads = resize(leads, roomFor(count + cells) * LEAD)
    list.reserve(roomFor(count + cells))
  }
  const words = leads
  const open = list.data
  // One loop with no branch on a row's end or an empty bucket, since neither can be predicted.
  for (let i = cells, x = 0, y = 0; i > 0; i--) {
    const lead = count * LEAD
    const cellX = (cornerX - left + x) | 0
    const cellY = (cornerY - top + y) | 0
    const id = grid.buckets[grid.bucketAt(cellX, cellY)]
    words[lead + LEAD_PROBE] = probe
    words[lead + LEAD_PIECE] = id
    words[lead + LEAD_LEFT] = cellX + (left > x ? left - x : 0)
    words[lead + LEAD_RIGHT] = cellX + (right - x < CELL_STEPS ? right - x : CELL_STEPS - 1)
    words[lead + LEAD_TOP] = cellY + (top > y ? top - y : 0)
    words[lead + LEAD_BOTTOM] = cellY + (bottom - y < CELL_STEPS ? bottom - y : CELL_STEPS - 1)
    open[count] = lead
    count += bit(id !== 0)
    const isRowEnd = x + CELL_STEPS > right
    x = isRowEnd ? 0 : x + CELL_STEPS
    y += bit(isRowEnd) << CELL_SHIFT
  }
  list.length = count
}

/** One round: tests the piece that each open lead has reached, and moves the lead on. */
export function followLeads(): void {
  const count = openLeads.length
  const start = found.length
  if (start + count * 2 > found.data.length) found.reserve(start + count * 2)
  const steps = spots
  const boxes = bounds
  const words = leads
  const open = openLeads.data
  const pairs = found.data
  let kept = 0
  let end = start
  for (let i = 0; i < count; i++) {
    const lead = open[i]
    const id = words[lead + LEAD_PIECE]
    const x = steps[id * ROW + STEP_X]
    const y = steps[id * ROW + STEP_Y]
    const next = steps[id * ROW + NEXT_IN_BUCKET]
    // Outside the range, one of these differences is negative.
    const gapsInX = (x - words[lead + LEAD_LEFT]) | (words[lead + LEAD_RIGHT] - x)
    const gapsInY = (y - words[lead + LEAD_TOP]) | (words[lead + LEAD_BOTTOM] - y)
    pairs[end] = words[lead + LEAD_PROBE]
    pairs[end + 1] = id
    end += bit((gapsInX | gapsInY) >= 0) * 2
    words[lead + LEAD_PIECE] = next
    open[kept] = lead
    kept += bit(next !== 0)
  }
  openLeads.length = kept
  // No read in this loop depends on an earlier turn, so the processor fetches many rows at once.
  let met = start
  for (let i = start; i < end; i += 2) {
    const probe = pairs[i]
    const id = pairs[i + 1]
    pairs[met] = probe
    pairs[met + 1] = id
    met += 2 * inline.always(meets(boxes, probe * ROW, id * ROW))
  }
  found.length = met
}
