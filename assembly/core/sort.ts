// The kernel's one sort: stable, by whole-number keys. Sorting by several keys is one call each, least significant first.
import { clearInts, copyPair, F64, findRange, I32, leadingZeros, newF64, newI32, packKeys, resize } from '../target'
import { lowBits, toInt, toReal } from '../target'
import { IntList, roomFor } from './collections'

/** Insertion gives up after this many moves, which sort any 48 items, and this many more for each item that it has passed. */
const FREE_MOVES = 1128
const MOVES_PER_ITEM = 4
const MOST_DIGIT_BITS = 11
/** Keys that differ by less than this fit an integer. The others are sorted in two parts, cut at LOW_VALUES. */
const INTEGER_VALUES = 2147483648.0
const LOW_VALUES = 4194304.0

let keys: F64 = newF64(0)
/** Pairs of (integer key, item). */
let entries: I32 = newI32(0)
let spareEntries: I32 = newI32(0)
const offsets: I32 = newI32(1 << MOST_DIGIT_BITS)
/** The least and the greatest key. */
const range: F64 = newF64(2)

/** The column in which to put the keys for the next `sortByKeys`, with room for `count`. */
export function keysFor(count: i32): F64 {
  if (count > keys.length) keys = resize(keys, roomFor(count))
  return keys
}

/** Sorts `count` items, from index `start`, by the first `count` keys. */
export function sortByKeys(items: I32, start: i32, count: i32): void {
  if (!insertionSort(items, start, count)) radixSort(items, start, count)
}

/** Sorts a list from index `start` on. It costs a call for each item, so the busiest sorts fill their own keys. */
export function sortBy(list: IntList, start: i32, keyOf: (item: i32) => f64): void {
  const count = list.length - start
  const items = list.data
  const column = keysFor(count)
  for (let i = 0; i < count; i++) column[i] = keyOf(items[start + i])
  sortByKeys(items, start, count)
}

/** The quickest way for a few items, and for many that are nearly in order. Returns whether it finished. */
function insertionSort(items: I32, start: i32, count: i32): bool {
  const sequence = keys
  let moves = 0
  for (let i = 1; i < count; i++) {
    const key = sequence[i]
    if (sequence[i - 1] <= key) continue
    if (moves > FREE_MOVES + i * MOVES_PER_ITEM) return false
    const item = items[start + i]
    let at = i
    for (; at > 0 && sequence[at - 1] > key; at--) {
      sequence[at] = sequence[at - 1]
      items[start + at] = items[start + at - 1]
    }
    sequence[at] = key
    items[start + at] = item
    moves += i - at
  }
  return true
}

function radixSort(items: I32, start: i32, count: i32): void {
  if (count * 2 > entries.length) {
    entries = resize(entries, roomFor(count) * 2)
    spareEntries = resize(spareEntries, entries.length)
  }
  findRange(keys, count, range)
  const isWide = range[1] - range[0] >= INTEGER_VALUES
  const varying = isWide ? packWideKeys(items, start, count) : packKeys(entries, keys, range[0], items, start, count)
  const sorted = sortEntries(count, varying)
  for (let i = 0; i < count; i++) items[start + i] = sorted[i * 2 + 1]
}

/** As `packKeys`, with the keys' high parts. It leaves the entries in the order of the low parts. */
function packWideKeys(items: I32, start: i32, count: i32): i32 {
  const wide = keys
  const least = range[0]
  let packed = entries
  let varying = 0
  for (let i = 0; i < count; i++) {
    const key = wide[i] - least
    const low = lowBits(key - Math.floor(key * (1.0 / LOW_VALUES)) * LOW_VALUES)
    packed[i * 2] = low
    packed[i * 2 + 1] = i
    varying |= low
  }
  packed = sortEntries(count, varying)
  varying = 0
  for (let i = 0; i < count; i++) {
    const index = packed[i * 2 + 1]
    const high = lowBits(Math.floor((wide[index] - least) * (1.0 / LOW_VALUES)))
    packed[i * 2] = high
    packed[i * 2 + 1] = items[start + index]
    varying |= high
  }
  return varying
}

/** Sorts `entries`, and returns it. Only the bits that some key has, `varying`, take a pass. */
function sortEntries(count: i32, varying: i32): I32 {
  const end = 32 - leadingZeros(varying)
  // More digit values than entries would cost more to count than they save.
  const widest = count >> MOST_DIGIT_BITS !== 0 ? MOST_DIGIT_BITS : 32 - leadingZeros(count)
  for (let shift = 31 - leadingZeros(varying & -varying); varying !== 0 && shift < end;) {
    const passes = toInt(Math.ceil(toReal(end - shift) / toReal(widest)))
    const bits = toInt(Math.ceil(toReal(end - shift) / toReal(passes)))
    const sorted = spareEntries
    scatter(entries, sorted, count, shift, (1 << bits) - 1)
    spareEntries = entries
    entries = sorted
    shift += bits
  }
  return entries
}

function scatter(from: I32, to: I32, count: i32, shift: i32, mask: i32): void {
  const starts = offsets
  clearInts(starts, mask + 1)
  for (let i = 0; i < count; i++) starts[(from[i * 2] >> shift) & mask] += 1
  for (let digit = 0, total = 0; digit <= mask; digit++) {
    const size = starts[digit]
    starts[digit] = total
    total += size
  }
  for (let i = 0; i < count; i++) {
    const digit = (from[i * 2] >> shift) & mask
    const at = starts[digit]
    starts[digit] = at + 1
    inline.always(copyPair(to, at, from, i))
  }
}
