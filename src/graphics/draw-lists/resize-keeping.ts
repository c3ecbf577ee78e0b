import { QUAD_WORDS, views } from '../../core/kernel/index.ts'
import { whiteTexel } from '../../resources/textures/white-texel.ts'
import { setQuadCount, writeQuad } from './quads.ts'

function copyQuads(to: number, from: number, count: number): void {
  for (const words of [views.quadRects, views.quadStyles]) {
    words.copyWithin(to * QUAD_WORDS, from * QUAD_WORDS, (from + count) * QUAD_WORDS)
  }
}

/** As `setQuadCount`, but the quads that remain keep their contents, and new ones are empty. */
export function resizeKeeping(slot: number, count: number): void {
  const oldStart = views.quadStart[slot]
  const kept = Math.min(views.quadCount[slot], count)
  setQuadCount(slot, count)
  // The kernel leaves a range as it was until it hands it out again.
  const start = views.quadStart[slot]
  if (start !== oldStart) copyQuads(start, oldStart, kept)
  if (kept === count) return
  writeQuad(slot, kept, whiteTexel(), 0, 0, 0, 0, 0, 0)
  for (let done = 1; kept + done < count; done *= 2) {
    copyQuads(start + kept + done, start + kept, Math.min(done, count - kept - done))
  }
}
