// Brings world transforms, inherited appearance and draw lists up to date with what setters have marked.
import { AT_ORIGIN, BLOCK_SHIFT, ITEM, MOVED, REORDERED, RESTYLED, TURNED } from '../abi'
import { restyle } from '../graphics/draw-lists/appearance'
import { isCrowd, moveCrowd } from '../graphics/draw-lists/crowd'
import { refreshLayers } from '../graphics/draw-lists/layer'
import { I32, newI32, nextMarked, resize } from '../target'
import { BLOCK, CHUNK, NEW_AXES, NEW_QUADS, SLOT_SHIFT } from './changes'
import * as columns from './columns'
import { noticeMoves } from './following'
import { undoBlends } from './interpolation/blend'
import { trackNewMovers } from './interpolation/movers'
import { refreshAxes, refreshOrigins } from './transform'

/** Entries as `changes.ts` describes. It has room for every node, since one marked branch may hold them all. */
let queue: I32 = newI32(0)
let queued: i32 = 0
/** The marks of all entries, by which a queue of plain moves skips a stage. */
let queuedMarks: i32 = 0
/** A parent in a tree with no marks left on or above it: its other children need not climb. */
let settledParent: i32 = -1

/** Leaves the true transforms in the world rows of every tree, whatever was last drawn. */
export function propagate(): void {
  noticeMoves()
  trackNewMovers()
  undoBlends()
  propagateMarks()
}

/** Call after `noticeMoves`. Covers every tree. A node outside a tree keeps its marks until it joins one. */
export function propagateMarks(): void {
  if (queue.length < columns.capacity) queue = resize(queue, columns.capacity)
  const dirtyBlocks = columns.dirtyBlocks
  settledParent = -1
  for (let block = nextMarked(dirtyBlocks, 0); block >= 0; block = nextMarked(dirtyBlocks, block + 1)) {
    dirtyBlocks[block] = 0
    const first = block << BLOCK_SHIFT
    // Had a settled parent moved, its children would be in the queue by now, and have no marks.
    const isDone = columns.parent[first] === settledParent && isCrowd(first) && moveCrowd(first)
    if (!isDone) enqueueMarked(first)
    if (queued >= CHUNK) drainQueue()
  }
  drainQueue()
}

function enqueueMarked(first: i32): void {
  const dirty = columns.dirty
  const parent = columns.parent
  const firstChild = columns.firstChild
  const entries = queue
  let settled = settledParent
  let count = queued
  let allMarks = 0
  for (let slot = first; slot < first + BLOCK; slot++) {
    const marks = dirty[slot]
    if (marks === 0) continue
    allMarks |= marks
    if (parent[slot] === settled && ((marks & RESTYLED) | firstChild[slot]) === 0) {
      dirty[slot] = 0
      entries[count++] = (slot << SLOT_SHIFT) | marks
    } else if (columns.treeOf[slot] !== 0) {
      queued = count
      if (parent[slot] !== settled) settle(parent[slot])
      if (parent[slot] !== 0) settled = parent[slot]
      if (dirty[slot] !== 0) enqueueBranch(slot)
      count = queued
    }
  }
  settledParent = settled
  queued = count
  queuedMarks |= allMarks
}

/** Queues whatever is marked on the way from the root down to this node. */
function settle(slot: i32): void {
  if (slot === 0) return
  settle(columns.parent[slot])
  if (columns.dirty[slot] !== 0) enqueueBranch(slot)
}

/** Queues a marked node and, breadth first, the descendants that its marks reach. */
function enqueueBranch(top: i32): void {
  const dirty = columns.dirty
  const firstChild = columns.firstChild
  const nextSibling = columns.nextSibling
  const entries = queue
  let count = queued
  entries[count++] = (top << SLOT_SHIFT) | dirty[top]
  dirty[top] = 0
  let allMarks = queuedMarks
  for (let cursor = queued; cursor < count; cursor++) {
    const entry = entries[cursor]
    const slot = entry >> SLOT_SHIFT
    allMarks |= entry
    if (entry & RESTYLED) restyle(slot, (entry & REORDERED) !== 0)
    if (firstChild[slot] === 0) continue
    if (entry & MOVED) columns.flags[slot] &= ~AT_ORIGIN
    let passed = entry & (RESTYLED | REORDERED)
    if (columns.drawFlags[slot] & ITEM) passed |= entry & (MOVED | TURNED)
    if (passed === 0) continue
    for (let child = firstChild[slot]; child !== 0; child = nextSibling[child]) {
      entries[count++] = (child << SLOT_SHIFT) | dirty[child] | passed
      dirty[child] = 0
    }
  }
  queued = count
  queuedMarks = allMarks
}

function drainQueue(): void {
  for (let start = 0; start < queued; start += CHUNK) {
    const end = start + CHUNK < queued ? start + CHUNK : queued
    if (queuedMarks & (NEW_AXES | NEW_QUADS)) refreshAxes(queue, start, end)
    refreshOrigins(queue, start, end)
    refreshLayers(queue, start, end)
  }
  queued = 0
  queuedMarks = 0
}
