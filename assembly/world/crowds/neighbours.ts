// Finds the parts that are near each other, by sorting them along horizontal strips. Asking the index about each would
// find every pair twice, and in an order that differs from run to run.
import { IntList, roomFor } from '../../core/collections'
import { keysFor, sortByKeys } from '../../core/sort'
import { bit, F64, I32, lowBits, newF64, newI32, resize, toReal } from '../../target'
import { MARGIN } from './contacts'
import { boxes, HALF_HEIGHT, HALF_WIDTH, LAYER, links, MASK, PART, X, Y } from './rows'

/** A strip's height, in heights of the average part. */
const STRIP_HEIGHTS = 2.0
const COLUMNS_PER_STRIP = 16.0
/** Strips and columns are counted this far each way from the first part. All beyond share the last. */
const FARTHEST = 16777216.0
/** A part stops looking once it has met this many of its own width, so that a pile costs no more than a crowd. */
const MOST_MET = 12

// A span is a part's stretch of one strip. In `extents`: its first and last columns, counted on from strip to strip.
const FROM = 0
const TO = 1
const MIDDLE = 2
const REACH = 3
// In `spans`:
const SPAN_PART = 0
/** 1 in the part's first strip. Two parts meet only in a strip where one of them starts. */
const IS_FIRST = 1
const COLUMNS = 2
/** Until the sort, its strip. Then the next span of its group, or -1. */
const NEXT = 3
const SPAN = 4

// A group is the parts that have one layer and one mask. A sweep passes over those that it has no business with.
const GROUP_LAYER = 0
const GROUP_MASK = 1
/** The first of its spans after the one being swept. */
const GROUP_FIRST = 2
const GROUP = 3

let extents: F64 = newF64(0)
let spans: I32 = newI32(0)
/** Where each span's rows start. */
const order = new IntList()
const groups = new IntList()
const pairs = new IntList()

/** Lists the pairs of parts whose bounds are near, and of which one's mask names the other. */
export function findNeighbours(partCount: i32): IntList {
  let heights = 0.0
  for (let at = 0; at < partCount * PART; at += PART) heights += boxes[at + HALF_HEIGHT] * 2.0
  order.length = groups.length = pairs.length = 0
  // Lines that lie flat have no height, and still need strips.
  sortSpans(addSpans(partCount, 1.0 / Math.max(1.0, (heights / toReal(partCount)) * STRIP_HEIGHTS)))
  for (let i = order.length - 1; i >= 0; i--) {
    const span = order.data[i]
    const part = spans[span + SPAN_PART]
    const layer = links[part + LAYER]
    const mask = links[part + MASK]
    const rows = groups.data
    let own = -1
    for (let group = 0; group < groups.length; group += GROUP) {
      if (rows[group + GROUP_LAYER] === layer && rows[group + GROUP_MASK] === mask) own = group
      if ((mask & rows[group + GROUP_LAYER]) | (layer & rows[group + GROUP_MASK]))
        sweep(span, rows[group + GROUP_FIRST])
    }
    if (own < 0) own = addGroup(layer, mask)
    spans[span + NEXT] = groups.data[own + GROUP_FIRST]
    groups.data[own + GROUP_FIRST] = span
  }
  return pairs
}

function addGroup(layer: i32, mask: i32): i32 {
  groups.push(layer)
  groups.push(mask)
  groups.push(-1)
  return groups.length - GROUP
}

function wholeOf(value: f64): f64 {
  return Math.floor(Math.max(-FARTHEST, Math.min(FARTHEST, value)))
}

/** Returns how many columns a strip needs. */
function addSpans(partCount: i32, stripsPerPixel: f64): f64 {
  const rows = boxes
  const columnsPerPixel = stripsPerPixel * COLUMNS_PER_STRIP
  let left = 0.0
  let right = 0.0
  let count = 0
  for (let part = 0; part < partCount * PART; part += PART) {
    const x = rows[part + X] - rows[X]
    const y = rows[part + Y] - rows[Y]
    const margin = Math.min(rows[part + HALF_WIDTH], rows[part + HALF_HEIGHT]) * MARGIN
    const reachX = rows[part + HALF_WIDTH] + margin
    const reachY = rows[part + HALF_HEIGHT] + margin
    const first = lowBits(wholeOf((y - reachY) * stripsPerPixel))
    const last = lowBits(wholeOf((y + reachY) * stripsPerPixel))
    const from = wholeOf((x - reachX) * columnsPerPixel)
    const to = wholeOf((x + reachX) * columnsPerPixel)
    left = Math.min(left, from)
    right = Math.max(right, to)
    if ((count + last - first + 1) * SPAN > spans.length) reserveSpans(count + last - first + 1)
    for (let strip = first; strip <= last; strip++) {
      const span = count++ * SPAN
      extents[span + FROM] = from
      extents[span + MIDDLE] = y
      extents[span + REACH] = reachY
      spans[span + SPAN_PART] = part
      spans[span + IS_FIRST] = bit(strip === first)
      spans[span + COLUMNS] = lowBits(to - from) + 1
      spans[span + NEXT] = strip
    }
  }
  order.length = count
  return right - left + 1.0
}

function reserveSpans(count: i32): void {
  spans = resize(spans, roomFor(count) * SPAN)
  extents = resize(extents, spans.length)
  order.reserve(roomFor(count))
}

function sortSpans(width: f64): void {
  const keys = keysFor(order.length)
  const starts = order.data
  for (let i = 0, count = order.length; i < count; i++) {
    const span = i * SPAN
    const from = extents[span + FROM] + toReal(spans[span + NEXT]) * width
    extents[span + FROM] = from
    extents[span + TO] = from + toReal(spans[span + COLUMNS] - 1)
    keys[i] = from
    starts[i] = span
  }
  sortByKeys(starts, 0, order.length)
}

function sweep(span: i32, first: i32): void {
  const rows = extents
  const words = spans
  const to = rows[span + TO]
  const middle = rows[span + MIDDLE]
  const reach = rows[span + REACH]
  const part = words[span + SPAN_PART]
  const isFirst = words[span + IS_FIRST]
  const columns = words[span + COLUMNS]
  let end = pairs.length
  // With no branch on which are near, since that cannot be predicted.
  for (let other = first, room = columns * MOST_MET; other >= 0 && room > 0; other = words[other + NEXT]) {
    if (rows[other + FROM] > to) break
    if (end + 2 > pairs.data.length) pairs.reserve(end + 2)
    const isNear = bit(Math.abs(middle - rows[other + MIDDLE]) <= reach + rows[other + REACH])
    const width = words[other + COLUMNS]
    pairs.data[end] = part
    pairs.data[end + 1] = words[other + SPAN_PART]
    end += (isNear & (isFirst | words[other + IS_FIRST])) << 1
    room -= -isNear & (width < columns ? width : columns)
  }
  pairs.length = end
}
