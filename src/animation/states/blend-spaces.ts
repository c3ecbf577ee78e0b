// How a position is shared out among the points of a blend space.
import { Random, TAU, Vector2 } from '../../core/math/index.ts'
import { HEADING_X, HEADING_Y, LEAN, X, Y } from './parameters.ts'

/** A share smaller than this is rounding. */
const TINY = 1e-9
/** How near to half way between two directions counts as a tie. */
const TIE = 1e-3

/** The result of the last `share`: three points, and their weights, which add up to 1. Some may be 0. */
export const sharedPoints = /* @__PURE__ */ new Int32Array(3)
export const sharedWeights = /* @__PURE__ */ new Float64Array(3)

export interface BlendSpace {
  /** Shares out the position that a parameter holds, whose numbers start at `at`. */
  share(numbers: Float64Array, at: number, isDiscrete: boolean): void
}

/** Shares between two points, once the second's part has been put in `sharedWeights[1]`. */
function shareBetween(a: number, b: number, isDiscrete: boolean): void {
  const part = sharedWeights[1]
  sharedPoints[0] = a
  sharedPoints[1] = b
  if (isDiscrete || part < TINY || part > 1 - TINY) sharedWeights[1] = part > 0.5 ? 1 : 0
  sharedWeights[0] = 1 - sharedWeights[1]
  sharedWeights[2] = 0
}

/** Points along a line. Beyond its ends, the last point plays alone. */
export class LineSpace implements BlendSpace {
  readonly #positions: readonly number[]

  /** The positions must rise. */
  constructor(positions: readonly number[]) {
    this.#positions = positions
  }

  share(numbers: Float64Array, at: number, isDiscrete: boolean): void {
    const positions = this.#positions
    let high = 0
    while (high < positions.length - 1 && positions[high] < numbers[at]) high++
    const low = Math.max(0, high - 1)
    sharedWeights[1] = low === high ? 0 : (numbers[at] - positions[low]) / (positions[high] - positions[low])
    shareBetween(low, high, isDiscrete)
  }
}

/** Evenly spaced directions, clockwise from the right. */
export class CompassSpace implements BlendSpace {
  readonly #directions: readonly Vector2[]

  constructor(count: number) {
    this.#directions = Array.from({ length: count }, (_, i) => Vector2.fromAngle((i / count) * TAU))
  }

  share(numbers: Float64Array, at: number, isDiscrete: boolean): void {
    const directions = this.#directions
    const count = directions.length
    const x = numbers[at + HEADING_X]
    const y = numbers[at + HEADING_Y]
    let nearest = 0
    for (let i = 1; i < count; i++) {
      if ((directions[i].x - directions[nearest].x) * x + (directions[i].y - directions[nearest].y) * y > 0) nearest = i
    }
    const isPast = directions[nearest].x * y - directions[nearest].y * x >= 0
    const low = isPast ? nearest : (nearest + count - 1) % count
    const a = directions[low]
    const b = directions[(low + 1) % count]
    // Chords stand in for angles, to which they are close, at a fraction of the cost.
    const fromLow = Math.sqrt((x - a.x) * (x - a.x) + (y - a.y) * (y - a.y))
    const toHigh = Math.sqrt((x - b.x) * (x - b.x) + (y - b.y) * (y - b.y))
    const part = fromLow / (fromLow + toHigh || 1)
    // On a diagonal, a character with four directions goes on facing as it did.
    sharedWeights[1] = Math.abs(part - 0.5) < TIE ? 0.5 + numbers[at + LEAN] * TINY : part
    shareBetween(low, (low + 1) % count, isDiscrete)
  }
}

/** Points on a plane, joined into triangles. Outside those, the nearest place on their outline counts. */
export class PlaneSpace implements BlendSpace {
  readonly #points: readonly Vector2[]
  readonly #triangles: (readonly number[])[]
  readonly #edges: (readonly number[])[]

  /** The points must be in order of x, and then of y. */
  constructor(points: readonly Vector2[]) {
    this.#points = points
    this.#triangles = triangulate(points)
    this.#edges =
      this.#triangles.length > 0
        ? this.#triangles.flatMap((corners) => corners.map((corner, i) => [corner, corners[(i + 1) % 3]]))
        : points.map((_, i) => [i, Math.min(i + 1, points.length - 1)])
  }

  share(numbers: Float64Array, at: number, isDiscrete: boolean): void {
    if (isDiscrete) return this.#shareToNearest(numbers, at)
    const triangles = this.#triangles
    for (let i = 0; i < triangles.length; i++) {
      weighCorners(this.#points, triangles[i], numbers, at)
      if (Math.min(sharedWeights[0], sharedWeights[1], sharedWeights[2]) > TINY) return sharedPoints.set(triangles[i])
    }
    this.#shareAlongEdge(numbers, at)
  }

  #shareToNearest(numbers: Float64Array, at: number): void {
    let nearest = 0
    let least = Infinity
    for (let i = 0; i < this.#points.length; i++) {
      const x = this.#points[i].x - numbers[at + X]
      const y = this.#points[i].y - numbers[at + Y]
      if (x * x + y * y >= least) continue
      least = x * x + y * y
      nearest = i
    }
    shareBetween(nearest, nearest, true)
  }

  #shareAlongEdge(numbers: Float64Array, at: number): void {
    const edges = this.#edges
    let nearest = edges[0]
    let least = Infinity
    for (let i = 0; i < edges.length; i++) {
      const from = this.#points[edges[i][0]]
      const alongX = this.#points[edges[i][1]].x - from.x
      const alongY = this.#points[edges[i][1]].y - from.y
      let x = numbers[at + X] - from.x
      let y = numbers[at + Y] - from.y
      const part = Math.max(0, Math.min(1, (x * alongX + y * alongY) / (alongX * alongX + alongY * alongY || 1)))
      x -= alongX * part
      y -= alongY * part
      if (x * x + y * y >= least) continue
      least = x * x + y * y
      nearest = edges[i]
      sharedWeights[1] = part
    }
    shareBetween(nearest[0], nearest[1], false)
  }
}

/** Puts a position's barycentric coordinates in `sharedWeights`. */
function weighCorners(points: readonly Vector2[], corners: readonly number[], numbers: Float64Array, at: number): void {
  const a = points[corners[0]]
  const b = points[corners[1]]
  const c = points[corners[2]]
  const x = numbers[at + X] - a.x
  const y = numbers[at + Y] - a.y
  const area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
  sharedWeights[1] = (x * (c.y - a.y) - y * (c.x - a.x)) / area
  sharedWeights[2] = (y * (b.x - a.x) - x * (b.y - a.y)) / area
  sharedWeights[0] = 1 - sharedWeights[1] - sharedWeights[2]
}

/** Delaunay's triangles: with the points lifted onto a bowl, those whose planes have no point beneath them. */
function triangulate(points: readonly Vector2[]): number[][] {
  const depths = points.map((point) => point.distanceSquaredTo(points[0]))
  const scale = Math.max(...depths)
  // Four points on a circle, such as a square's corners, would otherwise get both diagonals.
  const jitter = new Random(0)
  const heights = depths.map((depth) => depth / scale + jitter.float() * TINY)
  const positions = points.map(({ x, y }) => Float64Array.of(0, x, y))
  const isEmpty = (corners: number[]): boolean =>
    positions.every((position, i) => {
      weighCorners(points, corners, position, 0)
      const plane = corners.reduce((sum, corner, k) => sum + heights[corner] * sharedWeights[k], 0)
      return corners.includes(i) || heights[i] > plane
    })
  const triangles: number[][] = []
  for (let a = 0; a < points.length; a++) {
    for (let b = 0; b < a; b++) {
      for (let c = 0; c < b; c++) {
        const area = points[b].sub(points[a]).cross(points[c].sub(points[a]))
        if (Math.abs(area) > scale * TINY && isEmpty([a, b, c])) triangles.push([a, b, c])
      }
    }
  }
  return triangles
}
