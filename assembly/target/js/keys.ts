// `../wasm/keys.ts` documents these.
import { MAX_HEIGHT_KEY } from '../../abi'
import { F64, I32 } from './memory'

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
  for (let i = 0; i < count; i++) {
    const slot = slots[start + i]
    const key = Math.floor(b * points[slot * 2] + d * points[slot * 2 + 1] + y0)
    keys[at + i] = Math.abs(key) < MAX_HEIGHT_KEY ? key : key < 0 ? -MAX_HEIGHT_KEY : MAX_HEIGHT_KEY
  }
}

export function findRange(keys: F64, count: i32, range: F64): void {
  let least = keys[0]
  let most = least
  for (let i = 1; i < count; i++) {
    const key = keys[i]
    if (key < least) least = key
    if (key > most) most = key
  }
  range[0] = least
  range[1] = most
}

export function packKeys(entries: I32, keys: F64, least: f64, items: I32, start: i32, count: i32): i32 {
  let varying = 0
  for (let i = 0; i < count; i++) {
    const key = (keys[i] - least) | 0
    entries[i * 2] = key
    entries[i * 2 + 1] = items[start + i]
    varying |= key
  }
  return varying
}
