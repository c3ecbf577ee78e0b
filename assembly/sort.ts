// The kernel's one sort: stable, by whole-number keys. Sorting by several keys is one call each, least significant first.
import { roomFor } from './collections'
import { clearInts, F64, I32, newF64, newI32, resize, toInt } from './target'

const INSERTION_LIMIT = 48
const DIGIT_BITS = 11
const DIGIT_VALUES = 1 << DIGIT_BITS
const DIGIT_MASK = DIGIT_VALUES - 1
/** A round sorts by two digits. */
const ROUND_VALUES = 4194304.0

let keys: F64 = newF64(0)
/** Pairs of (two digits, index of the item). */
let entries: I32 = newI32(0)
let halfSorted: I32 = newI32(0)
const offsets: I32 = newI32(DIGIT_VALUES * 2)

/** The column in which to put the keys for the next `sortByKeys`, with room for `count`. */
export function keysFor(count: i32): F64 {
  if (count > keys.length) keys = resize(keys, roomFor(count))
  return keys
}

/** Sorts `count` items, from index `start`, by the first `count` keys. */
export function sortByKeys(items: I32, start: i32, count: i32): void {
  let ordered = 1
  while (ordered < count && keys[ordered - 1] <= keys[ordered]) ordered++
  if (ordered >= count) return
  if (count <= INSERTION_LIMIT) insertionSort(items, start, count)
  else radixSort(items, start, count)
}

function insertionSort(items: I32, start: i32, count: i32): void {
  for (let i = 1; i < count; i++) {
    const key = keys[i]
    const item = items[start + i]
    let at = i
    for (; at > 0 && keys[at - 1] > key; at--) {
      keys[at] = keys[at - 1]
      items[start + at] = items[start + at - 1]
    }
    keys[at] = key
    items[start + at] = item
  }
}

function radixSort(items: I32, start: i32, count: i32): void {
  if (count * 2 > entries.length) {
    entries = resize(entries, roomFor(count) * 2)
    halfSorted = resize(halfSorted, entries.length)
  }
  let least = keys[0]
  let most = least
  for (let i = 0; i < count; i++) {
    const key = keys[i]
    if (key < least) least = key
    if (key > most) most = key
    entries[i * 2 + 1] = i
  }
  for (let unit = 1.0; unit <= most - least; unit *= ROUND_VALUES) {
    countDigits(count, least, 1.0 / unit)
    scatter(entries, halfSorted, count, 0)
    scatter(halfSorted, entries, count, 1)
  }
  for (let i = 0; i < count; i++) halfSorted[i] = items[start + entries[i * 2 + 1]]
  for (let i = 0; i < count; i++) items[start + i] = halfSorted[i]
}

/** Cuts this round's two digits from each key, and works out where each digit value starts. */
function countDigits(count: i32, least: f64, perUnit: f64): void {
  clearInts(offsets, DIGIT_VALUES * 2)
  for (let i = 0; i < count; i++) {
    const units = (keys[entries[i * 2 + 1]] - least) * perUnit
    const digits = toInt(units - Math.floor(units * (1.0 / ROUND_VALUES)) * ROUND_VALUES)
    entries[i * 2] = digits
    offsets[digits & DIGIT_MASK] += 1
    offsets[DIGIT_VALUES + (digits >> DIGIT_BITS)] += 1
  }
  let low = 0
  let high = 0
  for (let value = 0; value < DIGIT_VALUES; value++) {
    const lowCount = offsets[value]
    const highCount = offsets[DIGIT_VALUES + value]
    offsets[value] = low
    offsets[DIGIT_VALUES + value] = high
    low += lowCount
    high += highCount
  }
}

function scatter(from: I32, to: I32, count: i32, digit: i32): void {
  const shift = digit * DIGIT_BITS
  const table = digit * DIGIT_VALUES
  for (let i = 0; i < count; i++) {
    const digits = from[i * 2]
    const bucket = table + ((digits >> shift) & DIGIT_MASK)
    const at = offsets[bucket]
    offsets[bucket] = at + 1
    to[at * 2] = digits
    to[at * 2 + 1] = from[i * 2 + 1]
  }
}
