// Finds what areas overlap. Only pairs of which one side has changed are looked at.
import type { Body } from './body.ts'
import { cover, emptyBounds, EPSILON, measure, sweep } from './geometry.ts'
import type { Part } from './part.ts'
import type { Space } from './space.ts'

const nearby: Part[] = []
const found = /* @__PURE__ */ new Set<Body>()
const bounds = /* @__PURE__ */ emptyBounds()

function notices(area: Body, other: Body): boolean {
  return area.kind === 'area' && area.monitoring && other.monitorable && (area.mask & other.layer) !== 0
}

function findOverlaps(space: Space, body: Body): void {
  // A fast rigid body also counts as having been wherever it passed during the step.
  const isSwept = body.isSwept && body.isUnderWay
  const x = isSwept ? body.shiftX : 0
  const y = isSwept ? body.shiftY : 0
  for (const part of body.parts) {
    if (!part.cell) continue
    space.areas.find(cover(bounds, part, -x, -y, 0), nearby)
    if (body.kind === 'area' && body.monitoring) space.solids.find(bounds, nearby)
    for (const other of nearby) {
      if (other.body === body || found.has(other.body)) continue
      if (!notices(other.body, body) && !notices(body, other.body)) continue
      const overlaps = measure(part, 0, 0, other) < -EPSILON
      if (overlaps || (isSwept && measure(part, -x, -y, other) > 0 && sweep(part, -x, -y, x, y, other, 0) <= 1)) {
        found.add(other.body)
      }
    }
    nearby.length = 0
  }
}

/** As `findOverlaps`, from the other side: an edit to a tile map must not cost a look from each of its parts. */
function findAreasOver(space: Space, body: Body): void {
  for (const area of space.areaBodies) {
    if (!notices(area, body)) continue
    for (const part of area.parts) {
      if (part.cell) space.solids.find(part, nearby)
      if (nearby.some((other) => other.body === body && measure(other, 0, 0, part) < -EPSILON)) found.add(area)
      nearby.length = 0
    }
  }
}

function setOverlap(space: Space, area: Body, other: Body, overlaps: boolean): void {
  if (area.kind !== 'area') return
  const isNoticed = overlaps && notices(area, other)
  if (isNoticed !== area.monitor!.current.has(other)) space.touches.count(area, other, isNoticed ? 1 : -1)
}

/** Brings up to date the pairs that a body is in, once the grids are. */
export function reviewOverlaps(space: Space, body: Body): void {
  if (body.space === space && space.areas.count > 0) {
    if (body.kind === 'static' && body.parts.size > space.areas.count) findAreasOver(space, body)
    else findOverlaps(space, body)
  }
  if (body.watchers) for (const area of body.watchers) setOverlap(space, area, body, found.has(area))
  if (body.kind === 'area') {
    for (const other of body.monitor!.current.keys()) {
      // A fast body's own review decides, since only that looks along its path.
      if (!(other.isSwept && other.isUnderWay)) setOverlap(space, body, other, found.has(other))
    }
  }
  if (found.size === 0) return
  for (const other of found) {
    setOverlap(space, body, other, true)
    setOverlap(space, other, body, true)
  }
  found.clear()
}
