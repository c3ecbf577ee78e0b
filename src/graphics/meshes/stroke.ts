// A line of some width as triangles that do not overlap, unless it crosses itself or bends tighter than its width.
import { atan2, cos, sin, type Vector2 } from '../../core/math/index.ts'
import { arcSteps } from './fill.ts'
import type { GeometryBuilder } from './geometry-builder.ts'
import { setRoom, smoothEdge } from './smooth-edges.ts'

export const JOINTS = ['sharp', 'bevel', 'round'] as const
export const CAPS = ['none', 'box', 'round'] as const

/** How a line turns a corner. */
export type LineJoint = (typeof JOINTS)[number]
/** How a line ends: at its point, or half its width further, squared or rounded. */
export type LineCap = (typeof CAPS)[number]

/** Distances are in pixels from the line's first point. */
export interface Stroke {
  readonly closed: boolean
  readonly joint: LineJoint
  readonly beginCap: LineCap
  readonly endCap: LineCap
  /** A sharp joint that would reach further than this many half widths is bevelled. */
  readonly sharpLimit: number
  readonly smooth: boolean
  widthAt(distance: number): number
  /** A packed colour. */
  colorAt(distance: number): number
  /** The texture's u for each pixel of distance. Default: no texture coordinates. */
  readonly uPerPixel?: number
}

/** Points nearer together than this count as one, since the direction between them is noise. */
const LEAST_GAP = 1e-6

/** The points without repeats, and for a closed line with the first again at the end. */
export function routeOf(points: readonly Vector2[], closed: boolean): Vector2[] {
  const route: Vector2[] = []
  for (const point of points) {
    if (!route.length || point.distanceTo(route[route.length - 1]) > LEAST_GAP) route.push(point)
  }
  if (!closed || route.length < 2) return route
  if (route[0].distanceTo(route.at(-1)!) <= LEAST_GAP) route.pop()
  return [...route, route[0]]
}

export function lengthOf(route: readonly Vector2[]): number {
  return route.reduce((length, point, i) => (i > 0 ? length + point.distanceTo(route[i - 1]) : 0), 0)
}

/** The route with more points at these rising distances, but for those so near a point that they would cramp it. */
export function cutRoute(route: readonly Vector2[], distances: readonly number[], clearance: number): Vector2[] {
  const cut = route.slice(0, 1)
  let start = 0
  let next = 0
  for (let i = 1; i < route.length; i++) {
    const length = route[i].distanceTo(route[i - 1])
    const least = i > 1 ? clearance : 0
    const most = length - (i < route.length - 1 ? clearance : 0)
    for (; next < distances.length && distances[next] < start + length; next++) {
      const along = distances[next] - start
      if (along > least && along < most) cut.push(route[i - 1].lerp(route[i], along / length))
    }
    cut.push(route[i])
    start += length
  }
  return routeOf(cut, false)
}

/** Draws along a route from `routeOf`. */
export function stroke(builder: GeometryBuilder, route: readonly Vector2[], style: Stroke): void {
  const last = route.length - 1
  if (last < 1) return
  const ribbon = new Ribbon(builder, style)
  let arriving = new Leg().span(route[last - 1], route[last])
  let leaving = new Leg()
  for (let i = 0, distance = 0; i <= last; i++) {
    leaving.span(route[i % last], route[(i % last) + 1])
    ribbon.moveTo(route[i], distance)
    if (style.closed || (i > 0 && i < last)) ribbon.turn(arriving, leaving, i === 0)
    else if (i === 0) ribbon.cap(style.beginCap, leaving, -1)
    else ribbon.cap(style.endCap, arriving, 1)
    distance += leaving.length
    const used = arriving
    arriving = leaving
    leaving = used
  }
  if (style.smooth) ribbon.smooth()
}

/** A straight part of a route: its unit direction and its length. Trails are rebuilt in every frame, so it is reused. */
class Leg {
  x = NaN
  y = NaN
  length = NaN

  span(from: Vector2, to: Vector2): this {
    this.length = from.distanceTo(to)
    this.x = (to.x - from.x) / this.length
    this.y = (to.y - from.y) / this.length
    return this
  }
}

const LEFT = 1
const RIGHT = -1

/** A strip that grows by a vertex on its left or right side, each of which makes a triangle with the two before. */
class Ribbon {
  readonly #builder: GeometryBuilder
  readonly #style: Stroke
  readonly #left: number[] = []
  readonly #right: number[] = []
  #center!: Vector2
  #distance = NaN
  #half = NaN
  #color = 0

  constructor(builder: GeometryBuilder, style: Stroke) {
    this.#builder = builder
    this.#style = style
  }

  moveTo(center: Vector2, distance: number): void {
    this.#center = center
    this.#distance = distance
    this.#half = Math.max(this.#style.widthAt(distance), 0) / 2
    this.#color = this.#style.colorAt(distance)
  }

  /** `facing` is -1 at the start of the line and 1 at its end. */
  cap(cap: LineCap, { x, y }: Leg, facing: number): void {
    const steps = cap === 'round' ? arcSteps(this.#half, Math.PI / 2) : Number(cap === 'box')
    for (let rung = 0; rung <= steps; rung++) {
      const step = facing < 0 ? steps - rung : rung
      const angle = step && (step / steps) * (Math.PI / 2)
      const across = cap !== 'round' ? 1 : step === steps ? 0 : cos(angle)
      const along = sin(angle) * facing
      this.#add(LEFT, x * along + y * across, y * along - x * across, across, along)
      this.#add(RIGHT, x * along - y * across, y * along + x * across, across, along)
    }
  }

  /** A closed line starts with only the leaving part of its first joint, and ends with the whole of it. */
  turn(arriving: Leg, leaving: Leg, isStart: boolean): void {
    const { joint, sharpLimit } = this.#style
    const cross = arriving.x * leaving.y - arriving.y * leaving.x
    const outer = cross > 0 ? LEFT : RIGHT
    // The legs' normals on the outer side, and the point where their edges meet.
    const beforeX = arriving.y * outer
    const beforeY = -arriving.x * outer
    const afterX = leaving.y * outer
    const afterY = -leaving.x * outer
    const bend = 1 + beforeX * afterX + beforeY * afterY
    const miterX = (beforeX + afterX) / Math.max(bend, 1e-9)
    const miterY = (beforeY + afterY) / Math.max(bend, 1e-9)
    // The inner edges meet this far back along each leg, if the legs are long enough.
    const setback = this.#half * Math.sqrt(Math.max(2 / bend - 1, 0))
    const meets = bend > 1e-9 && setback * 2 <= Math.min(arriving.length, leaving.length)
    const isSharp = bend > 2 - 1e-9 || (joint === 'sharp' && 2 <= bend * sharpLimit * sharpLimit)

    if (meets) this.#add(-outer, -miterX, -miterY)
    if (meets && isSharp) return this.#add(outer, miterX, miterY)
    if (!isStart) {
      if (!meets) this.#add(-outer, -beforeX, -beforeY)
      this.#add(outer, beforeX, beforeY)
      if (!meets) this.#add(-outer, 0, 0, 0)
      if (isSharp) this.#add(outer, miterX, miterY)
      else if (joint === 'round') this.#round(outer, beforeX, beforeY, atan2(Math.abs(cross), bend - 1) * outer)
    }
    this.#add(outer, afterX, afterY)
    if (!meets) this.#add(-outer, -afterX, -afterY)
  }

  smooth(): void {
    const right = this.#right.reverse()
    for (const loop of this.#style.closed ? [this.#left, right] : [this.#left.concat(right)])
      smoothEdge(this.#builder, loop)
  }

  /** Adds the points between the ends of an arc that starts at this offset. */
  #round(side: number, x: number, y: number, sweep: number): void {
    const steps = arcSteps(this.#half, sweep)
    for (let step = 1; step < steps; step++) {
      const cosine = cos((sweep * step) / steps)
      const sine = sin((sweep * step) / steps)
      this.#add(side, x * cosine - y * sine, x * sine + y * cosine)
    }
  }

  /** `x` and `y` are from the centre. `across` and `along` place it on the texture. All are in half widths. */
  #add(side: number, x: number, y: number, across = 1, along = 0): void {
    const { uPerPixel = 0 } = this.#style
    const builder = this.#builder
    const half = this.#half
    const left = this.#left
    const right = this.#right
    const u = (this.#distance + along * half) * uPerPixel
    const v = uPerPixel && 0.5 - (side * across) / 2
    const vertex = builder.vertexAt(this.#center.x + x * half, this.#center.y + y * half, this.#color, u, v)
    setRoom(builder, vertex, half)
    if (left.length > 0 && right.length > 0) builder.triangle(left[left.length - 1], right[right.length - 1], vertex)
    if (side === LEFT) left.push(vertex)
    else right.push(vertex)
  }
}
