// Work on a whole block of slots, in SIMD.
import { UNSEEN } from '../../abi'
import { BLOCK } from '../../core/changes'
import { FIRST_SHIFT, PAGE_SHIFT, SINGLE } from '../../graphics/draw-lists/layout'
import { Pair, through } from './leaves'
import { addressOf, F32, F64, I32, U8 } from './memory'

/** The index of the first nonzero byte from `start` on, or -1. The column's length must be a multiple of 16. */
export function nextMarked(marks: U8, start: i32): i32 {
  const length = marks.length
  let at = start
  for (; at & 15 && at < length; at++) if (marks[at] !== 0) return at
  while (at < length && !v128.any_true(v128.load(addressOf(marks, at, 1)))) at += 16
  for (; at < length; at++) if (marks[at] !== 0) return at
  return -1
}

/** As `nextMarked`, for a byte of 1 before `end`. None comes before `start`, and the length is a multiple of 64. */
export function nextWritten(marks: U8, start: i32, end: i32): i32 {
  for (let at = start & ~63; at < end; at += 64) {
    const address = addressOf(marks, at, 1)
    const low = v128.or(v128.load(address), v128.load(address, 16))
    const all = v128.or(low, v128.or(v128.load(address, 32), v128.load(address, 48)))
    if (!v128.any_true(v128.and(all, i8x16.splat(1)))) continue
    for (; ; at += 16) {
      const lanes = i8x16.bitmask(i8x16.eq(v128.load(addressOf(marks, at, 1)), i8x16.splat(1)))
      if (lanes !== 0) return at + ctz(lanes)
    }
  }
  return -1
}

/** A bit for each of the 16 slots from `first` that has an unseen move, and any of these roles. */
export function followedMoves(dirty: U8, following: U8, first: i32, roles: i32): i32 {
  const none = i8x16.splat(0)
  const isUnseen = i8x16.ne(v128.and(v128.load(addressOf(dirty, first, 1)), i8x16.splat(i8(UNSEEN))), none)
  const hasRole = i8x16.ne(v128.and(v128.load(addressOf(following, first, 1)), i8x16.splat(i8(roles))), none)
  return i8x16.bitmask(v128.and(isUnseen, hasRole))
}

/** The bits in which any of the 64 bytes at an address differ from a pattern. */
function differences(at: usize, pattern: v128): v128 {
  const low = v128.or(v128.xor(v128.load(at), pattern), v128.xor(v128.load(at, 16), pattern))
  return v128.or(low, v128.or(v128.xor(v128.load(at, 32), pattern), v128.xor(v128.load(at, 48), pattern)))
}

/** Whether each slot of the block from `first` has exactly these marks. */
export function blockIsMarked(dirty: U8, first: i32, marks: i32): bool {
  return !v128.any_true(inline.always(differences(addressOf(dirty, first, 1), i8x16.splat(i8(marks)))))
}

export function clearBlock(dirty: U8, first: i32): void {
  for (let slot = first; slot < first + BLOCK; slot += 16) v128.store(addressOf(dirty, slot, 1), i8x16.splat(0))
}

/** Whether each slot of the block from `first` has this value. */
export function blockHas(column: I32, first: i32, value: i32): bool {
  let found = i32x4.splat(0)
  for (let slot = first; slot < first + BLOCK; slot += 16) {
    found = v128.or(found, inline.always(differences(addressOf(column, slot, 4), i32x4.splat(value))))
  }
  return !v128.any_true(found)
}

/**
 * Refreshes `origin` for a block of siblings, and `floats` and `pages` for those that have a single instance. Returns whether all
 * have, and lie within `reach` of `center`.
 */
export function placeBlock(
  origin: F64,
  axes: F64,
  above: i32,
  position: F64,
  first: i32,
  placements: I32,
  floats: F32,
  pages: U8,
  center: Pair,
  reach: Pair,
): bool {
  const xAxis = v128.load(addressOf(axes, above, 32))
  const yAxis = v128.load(addressOf(axes, above, 32), 16)
  const outer = v128.load(addressOf(origin, above, 16))
  let beyond = i32x4.splat(0)
  let kinds = SINGLE
  for (let slot = first; slot < first + BLOCK; slot++) {
    const world = f64x2.add(inline.always(through(xAxis, yAxis, v128.load(addressOf(position, slot, 16)))), outer)
    v128.store(addressOf(origin, slot, 16), world)
    const placement = placements[slot]
    kinds &= placement
    if (!(placement & SINGLE)) continue
    const offset = f64x2.sub(world, center)
    beyond = v128.or(beyond, f64x2.gt(f64x2.abs(offset), reach))
    v128.store64_lane(addressOf(floats, placement >> FIRST_SHIFT, 8), f32x4.demote_f64x2_zero(offset), 0)
    pages[placement >> (FIRST_SHIFT + PAGE_SHIFT)] = 1
  }
  return kinds !== 0 && !v128.any_true(beyond)
}
