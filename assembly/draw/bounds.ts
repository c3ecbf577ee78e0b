// Bounds are measured on demand: a node whose origin is in view needs none, however often it turns.
import { axes, extent, origin, quadCount, quadStart, UNMEASURED } from '../columns'
import { quadRects } from './quads'

/** Whether a member's bounds touch the box with this centre and half size. The bounds may be larger than its quads. */
export function touches(slot: i32, x: f64, y: f64, reachX: f64, reachY: f64): bool {
  const gapX = Math.abs(origin[slot * 2] - x) - reachX
  const gapY = Math.abs(origin[slot * 2 + 1] - y) - reachY
  // The larger of the two, so that a scan over scattered nodes has one branch, which it mostly does not take.
  if (Math.max(gapX, gapY) <= 0.0) return true
  if (extent[slot * 2] === UNMEASURED) measure(slot)
  return Math.max(gapX - extent[slot * 2], gapY - extent[slot * 2 + 1]) <= 0.0
}

function measure(slot: i32): void {
  let x = 0.0
  let y = 0.0
  for (let at = quadStart[slot] * 4, end = at + quadCount[slot] * 4; at < end; at += 4) {
    x = Math.max(x, Math.max(Math.abs(quadRects[at]), Math.abs(quadRects[at] + quadRects[at + 2])))
    y = Math.max(y, Math.max(Math.abs(quadRects[at + 1]), Math.abs(quadRects[at + 1] + quadRects[at + 3])))
  }
  extent[slot * 2] = Math.abs(axes[slot * 4]) * x + Math.abs(axes[slot * 4 + 2]) * y
  extent[slot * 2 + 1] = Math.abs(axes[slot * 4 + 1]) * x + Math.abs(axes[slot * 4 + 3]) * y
}
