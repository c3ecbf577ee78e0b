// `../wasm/blocks.ts` documents these.
import { UNSEEN } from '../../abi'
import { BLOCK } from '../../core/changes'
import { FIRST_SHIFT, PAGE_SHIFT, SINGLE } from '../../graphics/draw-lists/layout'
import { composeOrigin, isWithin, narrowPair, Pair } from './leaves'
import { F32, F64, I32, U8 } from './memory'

export function nextMarked(marks: U8, start: i32): i32 {
  for (let at = start; at < marks.length; at++) if (marks[at] !== 0) return at
  return -1
}

/** The last marks that were searched, four to a word. */
let markWords: I32 = new Int32Array(0)
let wordedMarks: U8 | null = null

export function nextWritten(marks: U8, start: i32, end: i32): i32 {
  if (marks !== wordedMarks) markWords = new Int32Array((wordedMarks = marks).buffer)
  const words = markWords
  for (let at = (start >> 4) * 4; at * 4 < end; at += 4) {
    if ((words[at] | words[at + 1] | words[at + 2] | words[at + 3]) & 0x01010101) return marks.indexOf(1, at * 4)
  }
  return -1
}

export function followedMoves(dirty: U8, following: U8, first: i32, roles: i32): i32 {
  let lanes = 0
  for (let i = 0; i < 16; i++) if (dirty[first + i] & UNSEEN && following[first + i] & roles) lanes |= 1 << i
  return lanes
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
