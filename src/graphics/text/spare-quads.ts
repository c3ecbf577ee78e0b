// A node whose number of quads changes makes the kernel rebuild its layer's draw list, while one that keeps it is
// patched in place. So text that gets shorter keeps its quads, and flattens those that it does not need.
import { markDirty, QUAD_WORDS, REORDERED, RESTYLED, STYLE_MODE, views } from '../../core/kernel/index.ts'
import { setQuadCount } from '../draw-lists/quads.ts'

const ALWAYS_SPARED = 8

/** Whether a node has enough quads, and not wastefully many. */
export function fitsQuads(slot: number, needed: number): boolean {
  const count = views.quadCount[slot]
  return needed <= count && count <= 2 * needed + ALWAYS_SPARED
}

/** Gives a node at least `needed` quads. */
export function reserveQuads(slot: number, needed: number): void {
  if (!fitsQuads(slot, needed)) setQuadCount(slot, needed)
}

/** Hides the quads from `used` on. */
export function flattenSpareQuads(slot: number, used: number): void {
  if (used === 0) return setQuadCount(slot, 0)
  const { quadRects, quadStyles } = views
  const first = views.quadStart[slot] * QUAD_WORDS
  const end = first + views.quadCount[slot] * QUAD_WORDS
  for (let at = first + used * QUAD_WORDS; at < end; at += QUAD_WORDS) {
    // At the first quad's corner, they leave the node's bounds as they are.
    quadRects[at] = quadRects[first]
    quadRects[at + 1] = quadRects[first + 1]
    quadRects[at + 2] = quadRects[at + 3] = 0
    // Their old page may have been given up, and drawing them would upload it again.
    if (quadStyles[at + STYLE_MODE] !== quadStyles[first + STYLE_MODE]) {
      quadStyles.copyWithin(at, first, first + QUAD_WORDS)
      markDirty(slot, RESTYLED | REORDERED)
    }
  }
}
