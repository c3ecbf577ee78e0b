// What comes before a sort, in SIMD.
import { MAX_HEIGHT_KEY } from '../../abi'
import { TO_LOW_BITS } from './integers'
import { addressOf, F64, I32 } from './memory'

// A constant in the loop would be rebuilt from immediates on each turn.
const LIMIT = memory.data<f64>([MAX_HEIGHT_KEY])

/** Writes keys from `at` on for `count` slots from `start` on: the floor of `b * x + d * y + y0` for each one's point. */
export function writeHeightKeys(
  keys: F64,
  at: i32,
  slots: I32,
  start: i32,
  count: i32,
  points: F64,
  b: f64,
  d: f64,
  y0: f64,
): void {
  const row = f64x2(b, d)
  const offset = f64x2.splat(y0)
  const most = v128.load64_splat(LIMIT)
  const least = f64x2.neg(most)
  for (let i = 0; i < count; i += 2) {
    const hasSecond = i32(i + 1 < count)
    const first = f64x2.mul(row, v128.load(addressOf(points, slots[start + i], 16)))
    const second = f64x2.mul(row, v128.load(addressOf(points, slots[start + i + hasSecond], 16)))
    const heights = f64x2.add(f64x2.add(f64x2.shuffle(first, second, 0, 2), f64x2.shuffle(first, second, 1, 3)), offset)
    const rounded = f64x2.floor(heights)
    // In this order, a height that has overflowed to NaN comes out as `most`.
    const pair = f64x2.pmax(least, f64x2.pmin(most, rounded))
    if (hasSecond) v128.store(addressOf(keys, at + i, 8), pair)
    else keys[at + i] = f64x2.extract_lane(pair, 0)
  }
}

/** Writes the least and the greatest of four or more keys to `range`. */
export function findRange(keys: F64, count: i32, range: F64): void {
  // Starting with the last four takes care of a count that four does not divide.
  const first = v128.load(addressOf(keys, count - 4, 8))
  const second = v128.load(addressOf(keys, count - 2, 8))
  let least = f64x2.min(first, second)
  let most = f64x2.max(first, second)
  for (let i = 0; i + 4 < count; i += 4) {
    const low = v128.load(addressOf(keys, i, 8))
    const high = v128.load(addressOf(keys, i, 8), 16)
    least = f64x2.pmin(least, f64x2.pmin(low, high))
    most = f64x2.pmax(most, f64x2.pmax(low, high))
  }
  range[0] = min(f64x2.extract_lane(least, 0), f64x2.extract_lane(least, 1))
  range[1] = max(f64x2.extract_lane(most, 0), f64x2.extract_lane(most, 1))
}

/** Writes two or more pairs of (key less `least`, item from `start` on). Returns the bits that any such key has. */
export function packKeys(entries: I32, keys: F64, least: f64, items: I32, start: i32, count: i32): i32 {
  const bias = f64x2.splat(least)
  const toLowBits = f64x2.splat(TO_LOW_BITS)
  let varying = i32x4.splat(0)
  for (let next = 0; next < count; next += 2) {
    const i = min(next, count - 2)
    const integers = f64x2.add(f64x2.sub(v128.load(addressOf(keys, i, 8)), bias), toLowBits)
    const pair = v128.load64_zero(addressOf(items, start + i, 4))
    v128.store(addressOf(entries, i, 8), i32x4.shuffle(integers, pair, 0, 4, 2, 5))
    varying = v128.or(varying, integers)
  }
  return i32x4.extract_lane(varying, 0) | i32x4.extract_lane(varying, 2)
}
