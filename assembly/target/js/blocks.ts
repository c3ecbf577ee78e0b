// `../wasm/blocks.ts` documents these.
import { BLOCK } from '../../core/changes'
import { FIRST_SHIFT, PAGE_SHIFT, SINGLE } from '../../graphics/draw-lists/layout'
import { composeOrigin, isWithin, narrowPair, Pair } from './leaves'
import { F32, F64, I32, U8 } from './memory'

export function nextMarked(marks: U8, start: i32): i32 {
  for (let at = start; at < marks.length; at++) if (marks[at] !== 0) return at
  return -1
}

export function blockIsMarked(dirty: U8, first: i32, marks: i32): bool {
  for (let slot = first; slot < first + BLOCK; slot++) if (dirty[slot] !== marks) return false
  return true
}

export function clearBlock(dirty: U8, first: i32): void {
  dirty.fill(0, first, first + BLOCK)
}

export function blockHas(column: I32, first: i32, value: i32): bool {
  for (let slot = first; slot < first + BLOCK; slot++) if (column[slot] !== value) return false
  return true
}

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
  let isInside = true
  for (let slot = first; slot < first + BLOCK; slot++) {
    composeOrigin(origin, axes, above, position, slot)
    const placement = placements[slot]
    isInside &&= (placement & SINGLE) !== 0 && isWithin(origin, slot, center, reach)
    if (!(placement & SINGLE)) continue
    narrowPair(floats, placement >> FIRST_SHIFT, origin, slot, center)
    pages[placement >> (FIRST_SHIFT + PAGE_SHIFT)] = 1
  }
  return isInside
}
