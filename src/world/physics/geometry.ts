// Distances and sweeps between convex shapes. Rapier's own see only the last step, and in single precision, whose
// noise makes a character catch on flat ground.

/** All that lies within `radius` of a point, a segment or a convex polygon, given as x, y pairs in either winding. */
export interface Hull {
  readonly points: readonly number[]
  readonly radius: number
}

export interface Bounds {
  left: number
  top: number
  right: number
  bottom: number
}

/** Lengths below this count as nothing. */
export const EPSILON = 1e-6
const MOST_ADVANCES = 32

/** What `measure` or `sweep` last found: the gap, negative for an overlap, and the unit normal that points at `a`. */
export const gap = { distance: 0.5, x: 0.5, y: 0.5 }

/** How far the points reach along a direction. */
export function reach(points: readonly number[], x: number, y: number): number {
  let most = -Infinity
  for (let i = 0; i < points.length; i += 2) most = Math.max(most, points[i] * x + points[i + 1] * y)
  return most
}

export const emptyBounds = (): Bounds => ({ left: 0.5, top: 0.5, right: 0.5, bottom: 0.5 })

export function boundsOf({ points, radius }: Hull, bounds: Bounds = emptyBounds()): Bounds {
  bounds.left = -reach(points, -1, 0) - radius
  bounds.top = -reach(points, 0, -1) - radius
  bounds.right = reach(points, 1, 0) + radius
  bounds.bottom = reach(points, 0, 1) + radius
  return bounds
}

/** Sets `target` to cover `from` all along a motion, and a margin. */
export function cover(target: Bounds, from: Bounds, x: number, y: number, margin: number): Bounds {
  target.left = from.left + Math.min(x, 0) - margin
  target.top = from.top + Math.min(y, 0) - margin
  target.right = from.right + Math.max(x, 0) + margin
  target.bottom = from.bottom + Math.max(y, 0) + margin
  return target
}

export function shiftBounds(bounds: Bounds, x: number, y: number): void {
  bounds.left += x
  bounds.right += x
  bounds.top += y
  bounds.bottom += y
}

function tryAxis(a: readonly number[], b: readonly number[], dx: number, dy: number, x: number, y: number): void {
  const length = Math.sqrt(x * x + y * y)
  if (length < 1e-12) return
  x /= length
  y /= length
  const offset = dx * x + dy * y
  const ahead = offset - reach(a, -x, -y) - reach(b, x, y)
  const behind = -offset - reach(a, x, y) - reach(b, -x, -y)
  // An earlier axis wins a tie, so a face's exact normal wins over a corner's.
  if (Math.max(ahead, behind) <= gap.distance + 1e-9) return
  gap.distance = Math.max(ahead, behind)
  gap.x = ahead >= behind ? x : -x
  gap.y = ahead >= behind ? y : -y
}

/**
 * The gap between `a`, moved by (dx, dy), and `b`. It is the widest along any axis, and that axis is either a face's
 * normal or the line between the nearest two corners.
 */
export function measure(a: Hull, dx: number, dy: number, b: Hull): number {
  const p = a.points
  const q = b.points
  gap.distance = -Infinity
  for (let i = 0, j = q.length - 2; i < q.length; j = i, i += 2) tryAxis(p, q, dx, dy, q[i + 1] - q[j + 1], q[j] - q[i])
  for (let i = 0, j = p.length - 2; i < p.length; j = i, i += 2) tryAxis(p, q, dx, dy, p[i + 1] - p[j + 1], p[j] - p[i])
  let least = Infinity
  let nearestX = 0
  let nearestY = 0
  for (let i = 0; i < p.length; i += 2) {
    for (let j = 0; j < q.length; j += 2) {
      const x = p[i] + dx - q[j]
      const y = p[i + 1] + dy - q[j + 1]
      if (x * x + y * y >= least) continue
      least = x * x + y * y
      nearestX = x
      nearestY = y
    }
  }
  tryAxis(p, q, dx, dy, nearestX, nearestY)
  if (gap.distance === -Infinity) tryAxis(p, q, dx, dy, 0, -1)
  return (gap.distance -= a.radius + b.radius)
}

/**
 * The fraction of the motion (x, y) after which `a`, starting at the offset (dx, dy), has closed in to `clearance`
 * from `b`, or Infinity. The gap is convex in time, so advancing along its tangent never overshoots.
 */
export function sweep(a: Hull, dx: number, dy: number, x: number, y: number, b: Hull, clearance: number): number {
  for (let advance = 0, time = 0; time <= 1; advance++) {
    const room = measure(a, dx + x * time, dy + y * time, b) - clearance
    const closing = -(gap.x * x + gap.y * y)
    if (closing <= 1e-9) break
    if (room <= EPSILON || advance === MOST_ADVANCES) return time
    // It stops just short, where the side of a segment can still be told.
    time += (room - EPSILON / 10) / closing
  }
  return Infinity
}

/** Where, along the tangent of a normal, the points that reach farthest along the normal begin and end. */
function faceOf(points: readonly number[], x: number, y: number, side: number): [number, number] {
  const farthest = reach(points, x * side, y * side)
  let [from, to] = [Infinity, -Infinity]
  for (let i = 0; i < points.length; i += 2) {
    if ((points[i] * x + points[i + 1] * y) * side < farthest - EPSILON) continue
    const along = points[i + 1] * x - points[i] * y
    from = Math.min(from, along)
    to = Math.max(to, along)
  }
  return [from, to]
}

/** The middle of the stretch of `b` that faces `a`, moved by (dx, dy), across the normal (x, y). */
export function touchPoint(a: Hull, dx: number, dy: number, b: Hull, x: number, y: number): [number, number] {
  const [fromA, toA] = faceOf(a.points, x, y, -1)
  const [fromB, toB] = faceOf(b.points, x, y, 1)
  const shift = dy * x - dx * y
  const along = (Math.max(fromA + shift, fromB) + Math.min(toA + shift, toB)) / 2
  const height = reach(b.points, x, y) + b.radius
  return [x * height - y * along, y * height + x * along]
}
