// The innermost arithmetic, in SIMD. Each function rounds exactly as its twin in `../js/leaves.ts` does.
import { addressOf, F32, F64, I32 } from './memory'

/** A vector through the matrix with these two axes. A product with one lane of a register is one instruction on Arm. */
export function through(xAxis: v128, yAxis: v128, vector: v128): v128 {
  const alongX = f64x2.mul(xAxis, f64x2.shuffle(vector, vector, 0, 0))
  return f64x2.add(alongX, f64x2.mul(yAxis, f64x2.shuffle(vector, vector, 1, 1)))
}

/** `origin[slot] = axes[parent] * position[slot] + origin[parent]` */
export function composeOrigin(origin: F64, axes: F64, parent: i32, position: F64, slot: i32): void {
  const outer = addressOf(axes, parent, 32)
  const local = v128.load(addressOf(position, slot, 16))
  const offset = inline.always(through(v128.load(outer), v128.load(outer, 16), local))
  v128.store(addressOf(origin, slot, 16), f64x2.add(offset, v128.load(addressOf(origin, parent, 16))))
}

/**
 * `axes[slot] = axes[parent] * basis`, for the basis whose scale is in `pose[slot]`, whose x axis has the direction in
 * row `x` of `directions`, and whose y axis is a quarter turn past the one in row `y`.
 */
export function composeAxes(axes: F64, parent: i32, pose: F64, slot: i32, directions: F64, x: i32, y: i32): void {
  const outerX = v128.load(addressOf(axes, parent, 32))
  const outerY = v128.load(addressOf(axes, parent, 32), 16)
  const scale = v128.load(addressOf(pose, slot, 32), 16)
  const xAxis = inline.always(through(outerX, outerY, v128.load(addressOf(directions, x, 16))))
  const yAxis = inline.always(through(outerY, f64x2.neg(outerX), v128.load(addressOf(directions, y, 16))))
  v128.store(addressOf(axes, slot, 32), f64x2.mul(yAxis, f64x2.shuffle(scale, scale, 1, 1)), 16)
  v128.store(addressOf(axes, slot, 32), f64x2.mul(xAxis, f64x2.shuffle(scale, scale, 0, 0)))
}

export type Pair = v128

export function pairOf(x: f64, y: f64): Pair {
  return f64x2(x, y)
}

/** Whether a pair of doubles is within `reach` of `center`. */
export function isWithin(points: F64, row: i32, center: Pair, reach: Pair): bool {
  return !v128.any_true(f64x2.gt(f64x2.abs(f64x2.sub(v128.load(addressOf(points, row, 16)), center)), reach))
}

/** Writes a pair of doubles, less `center`, as floats. */
export function narrowPair(to: F32, toRow: i32, from: F64, fromRow: i32, center: Pair): void {
  const offset = f64x2.sub(v128.load(addressOf(from, fromRow, 16)), center)
  v128.store64_lane(addressOf(to, toRow, 8), f32x4.demote_f64x2_zero(offset), 0)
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

/** Copies a row of two words. */
export function copyPair(to: I32, toRow: i32, from: I32, fromRow: i32): void {
  store<i64>(addressOf(to, toRow, 8), load<i64>(addressOf(from, fromRow, 8)))
}

/** Copies a row of four words. */
export function copyRow(to: I32, toRow: i32, from: I32, fromRow: i32): void {
  v128.store(addressOf(to, toRow, 16), v128.load(addressOf(from, fromRow, 16)))
}

/** Compares two rows of four numbers. */
export function rowsAreEqual(first: F64, firstRow: i32, second: F64, secondRow: i32): bool {
  const i = addressOf(first, firstRow, 32)
  const j = addressOf(second, secondRow, 32)
  return !v128.any_true(v128.or(f64x2.ne(v128.load(i), v128.load(j)), f64x2.ne(v128.load(i, 16), v128.load(j, 16))))
}
