// The textured rectangles that nodes draw: one for a sprite, one a glyph for a label. Each node has a range of them.
import { QUAD_WORDS, REORDERED, RESTYLED } from '../../abi'
import { roomFor } from '../../core/collections'
import { markDirty, quadCount, quadStart } from '../../core/columns'
import { SpareRows } from '../../core/spare-rows'
import { asInts, F32, I32, leadingZeros, newF32, newI32, resize } from '../../target'

/** x, y, width, height in the node's own space. A negative size mirrors the picture. */
export let quadRects: F32 = newF32(QUAD_WORDS)
export let quadRectBits: I32 = asInts(quadRects)
/** What fills each rectangle. abi.ts gives its words. */
export let quadStyles: I32 = newI32(QUAD_WORDS)

// Quad 0 stands for none.
let nextFresh: i32 = 1
/** For each power-of-two size, the starts of the free ranges. */
const freeRanges: SpareRows[] = []

function sizeClass(count: i32): i32 {
  return 32 - leadingZeros(count - 1)
}

function takeRange(size: i32): i32 {
  while (freeRanges.length <= size) freeRanges.push(new SpareRows())
  const reused = freeRanges[size].take()
  if (reused !== 0) return reused
  const start = nextFresh
  nextFresh += 1 << size
  if (nextFresh * QUAD_WORDS > quadRects.length) {
    quadRects = resize(quadRects, roomFor(nextFresh) * QUAD_WORDS)
    quadRectBits = asInts(quadRects)
    quadStyles = resize(quadStyles, quadRects.length)
  }
  return start
}

export function releaseQuads(slot: i32): void {
  if (quadCount[slot] === 0) return
  freeRanges[sizeClass(quadCount[slot])].putBack(quadStart[slot])
  quadCount[slot] = 0
}

/** Gives a node this many quads, all of which the caller must then write. */
export function resizeQuads(slot: i32, count: i32): void {
  releaseQuads(slot)
  if (count > 0) quadStart[slot] = takeRange(sizeClass(count))
  quadCount[slot] = count
  markDirty(slot, RESTYLED | REORDERED)
}
