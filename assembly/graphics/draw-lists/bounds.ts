// Bounds are measured on demand: a node whose origin is in view needs none, however often it turns.
import { QUAD_WORDS } from '../../abi'
import { IntList } from '../../core/collections'
import * as columns from '../../core/columns'
import { axes, extent, origin, quadCount, quadStart, UNMEASURED } from '../../core/columns'
import { bit, isClearOf, Pair } from '../../target'
import { quadRects } from './quads'

/** Whether a member's bounds touch the box with this centre and half size. The bounds may be larger than its quads. */
export function touches(slot: i32, x: f64, y: f64, reachX: f64, reachY: f64): bool {
  const gapX = Math.abs(origin[slot * 2] - x) - reachX
  const gapY = Math.abs(origin[slot * 2 + 1] - y) - reachY
  if (gapX <= 0.0 && gapY <= 0.0) return true
  if (extent[slot * 2] === UNMEASURED) measure(slot)
  return gapY <= extent[slot * 2 + 1] && gapX <= extent[slot * 2]
}

/** Whether a node that is outside a window is plainly still so, or draws nothing. It measures no bounds. */
export function staysOutside(slot: i32, center: Pair, reach: Pair): bool {
  const extents = columns.extent
  const isMeasured = extents[slot * 2] !== UNMEASURED
  if (isMeasured && inline.always(isClearOf(columns.origin, extents, slot, center, reach))) return true
  return columns.memberIndex[slot] < 0
}

/** Fills `found` with the members that may touch a box, going by x alone. */
export function scanByX(members: IntList, x: f64, reachX: f64, found: IntList): void {
  found.reserve(members.length)
  const slots = members.data
  const kept = found.data
  const origins = columns.origin
  const extents = columns.extent
  let count = 0
  // Nodes lie anywhere, so a branch here would be mispredicted.
  for (let i = 0, end = members.length; i < end; i++) {
    const slot = slots[i]
    kept[count] = slot
    count += bit(Math.abs(origins[slot * 2] - x) - reachX <= extents[slot * 2])
  }
  found.length = count
}

export function measure(slot: i32): void {
  let x = 0.0
  let y = 0.0
  for (let at = quadStart[slot] * QUAD_WORDS, end = at + quadCount[slot] * QUAD_WORDS; at < end; at += QUAD_WORDS) {
    x = Math.max(x, Math.max(Math.abs(quadRects[at]), Math.abs(quadRects[at] + quadRects[at + 2])))
    y = Math.max(y, Math.max(Math.abs(quadRects[at + 1]), Math.abs(quadRects[at + 1] + quadRects[at + 3])))
  }
  extent[slot * 2] = Math.abs(axes[slot * 4]) * x + Math.abs(axes[slot * 4 + 2]) * y
  extent[slot * 2 + 1] = Math.abs(axes[slot * 4 + 1]) * x + Math.abs(axes[slot * 4 + 3]) * y
}
