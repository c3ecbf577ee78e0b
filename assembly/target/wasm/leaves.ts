// The innermost arithmetic, in SIMD. Each function rounds exactly as its twin in `../js/leaves.ts` does.
import { addressOf, F32, F64, I32, U8 } from './memory'

/** The pair at `vector` through the 2 x 2 matrix at `axes`. */
function apply(axes: usize, vector: usize): v128 {
  const alongX = f64x2.mul(v128.load(axes), v128.load64_splat(vector))
  return f64x2.add(alongX, f64x2.mul(v128.load(axes, 16), v128.load64_splat(vector, 8)))
}

/** `origin[slot] = axes[parent] * position[slot] + origin[parent]` */
export function composeOrigin(origin: F64, axes: F64, parent: i32, position: F64, slot: i32): void {
  const offset = inline.always(apply(addressOf(axes, parent, 32), addressOf(position, slot, 16)))
  v128.store(addressOf(origin, slot, 16), f64x2.add(offset, v128.load(addressOf(origin, parent, 16))))
}

/**
 * `axes[slot] = axes[parent] * basis`, for the basis whose x axis has the angle of (xCos, xSin), whose y axis is a
 * quarter turn past (yCos, ySin), and whose scale is in `pose[slot]`.
 */
export function composeAxes(
  axes: F64,
  parent: i32,
  pose: F64,
  slot: i32,
  xCos: f64,
  xSin: f64,
  yCos: f64,
  ySin: f64,
): void {
  const outerX = v128.load(addressOf(axes, parent, 32))
  const outerY = v128.load(addressOf(axes, parent, 32), 16)
  const xAxis = f64x2.add(f64x2.mul(outerX, f64x2.splat(xCos)), f64x2.mul(outerY, f64x2.splat(xSin)))
  const yAxis = f64x2.sub(f64x2.mul(outerY, f64x2.splat(yCos)), f64x2.mul(outerX, f64x2.splat(ySin)))
  v128.store(addressOf(axes, slot, 32), f64x2.mul(xAxis, v128.load64_splat(addressOf(pose, slot, 32), 16)))
  v128.store(addressOf(axes, slot, 32), f64x2.mul(yAxis, v128.load64_splat(addressOf(pose, slot, 32), 24)), 16)
}

export function pairOf(x: f64, y: f64): v128 {
  return f64x2(x, y)
}

/** Writes a pair of doubles, less `center`, as floats, unless that is beyond `reach`. Returns whether it did. */
export function narrowIfWithin(to: F32, toRow: i32, from: F64, fromRow: i32, center: v128, reach: v128): bool {
  const offset = f64x2.sub(v128.load(addressOf(from, fromRow, 16)), center)
  if (v128.any_true(f64x2.gt(f64x2.abs(offset), reach))) return false
  v128.store64_lane(addressOf(to, toRow, 8), f32x4.demote_f64x2_zero(offset), 0)
  return true
}

/** Whether a pair of doubles is further from `center`, along x or y, than `reach` and the row's own extent. */
export function isClearOf(points: F64, extents: F32, row: i32, center: v128, reach: v128): bool {
  const gap = f64x2.sub(f64x2.abs(f64x2.sub(v128.load(addressOf(points, row, 16)), center)), reach)
  return v128.any_true(f64x2.gt(gap, f64x2.promote_low_f32x4(v128.load64_zero(addressOf(extents, row, 8)))))
}

/** Copies a row of four doubles to a row of four floats. */
export function narrowRow(to: F32, toRow: i32, from: F64, fromRow: i32): void {
  const source = addressOf(from, fromRow, 32)
  v128.store64_lane(addressOf(to, toRow, 16), f32x4.demote_f64x2_zero(v128.load(source)), 0)
  v128.store64_lane(addressOf(to, toRow, 16), f32x4.demote_f64x2_zero(v128.load(source, 16)), 0, 8)
}

/** Copies a node's `position` row, and then its `pose` row, to six doubles from index `at`. */
export function copyLocal(to: F64, at: i32, position: F64, pose: F64, slot: i32): void {
  v128.store(addressOf(to, at, 8), v128.load(addressOf(position, slot, 16)))
  v128.store(addressOf(to, at, 8), v128.load(addressOf(pose, slot, 32)), 16)
  v128.store(addressOf(to, at, 8), v128.load(addressOf(pose, slot, 32), 16), 32)
}

/** Copies a row of two words. */
export function copyPair(to: I32, toRow: i32, from: I32, fromRow: i32): void {
  store<i64>(addressOf(to, toRow, 8), load<i64>(addressOf(from, fromRow, 8)))
}

/** Copies a row of four words. */
export function copyRow(to: I32, toRow: i32, from: I32, fromRow: i32): void {
  v128.store(addressOf(to, toRow, 16), v128.load(addressOf(from, fromRow, 16)))
}

/** The index of the first nonzero byte from `start` on, or -1. The column's length must be a multiple of 16. */
export function nextMarked(marks: U8, start: i32): i32 {
  const length = marks.length
  let skipped = start & 15
  for (let at = start - skipped; at < length; at += 16) {
    const found = i8x16.bitmask(i8x16.ne(v128.load(addressOf(marks, at, 1)), i8x16.splat(0))) >> skipped
    if (found !== 0) return at + skipped + 31 - clz(found & -found)
    skipped = 0
  }
  return -1
}
