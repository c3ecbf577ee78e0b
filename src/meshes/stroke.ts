// A line of some width as triangles that do not overlap, unless it crosses itself or bends tighter than its width.
import type { Vector2 } from '../math/index.ts'
import { arcSteps } from './fill.ts'
import type { GeometryBuilder } from './geometry.ts'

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
  for (const point of points) if (!route.length || point.distanceTo(route.at(-1)!) > LEAST_GAP) route.push(point)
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
    const [least, most] = [i > 1 ? clearance : 0, length - (i < route.length - 1 ? clearance : 0)]
    for (; distances[next] < start + length; next++) {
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
  if (route.length < 2) return
  const ribbon = new Ribbon(builder, style)
  const legs = route.slice(1).map((point, i) => point.sub(route[i]))
  let distance = 0
  route.forEach((point, i) => {
    const isFirst = i === 0
    const isLast = i === legs.length
    ribbon.moveTo(point, distance)
    if (style.closed || !(isFirst || isLast)) ribbon.turn(legs.at(i - 1)!, legs[i % legs.length], isFirst)
    else if (isFirst) ribbon.cap(style.beginCap, legs[0].normalized(), -1)
    else ribbon.cap(style.endCap, legs[i - 1].normalized(), 1)
    if (!isLast) distance += legs[i].length()
  })
  if (style.smooth) ribbon.smooth()
}

const LEFT = 0
const RIGHT = 1

/** A strip that grows by a vertex on its left or right side, each of which makes a triangle with the two before. */
class Ribbon {
  readonly #builder: GeometryBuilder
  readonly #style: Stroke
  readonly #sides: [number[], number[]] = [[], []]
  readonly #halfWidths = new Map<number, number>()
  #center!: Vector2
  #distance = 0
  #half = 0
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
  cap(cap: LineCap, direction: Vector2, facing: number): void {
    const left = direction.orthogonal()
    const steps = cap === 'round' ? arcSteps(this.#half, Math.PI / 2) : 0
    const rungs = [{ across: 1, along: 0 }]
    if (cap === 'box') rungs.push({ across: 1, along: 1 })
    for (let step = 1; step <= steps; step++) {
      const tip = left.rotated((step / steps) * (Math.PI / 2))
      rungs.push({ across: step === steps ? 0 : tip.dot(left), along: tip.dot(direction) })
    }
    for (const { across, along } of facing < 0 ? rungs.reverse() : rungs) {
      const ahead = direction.mul(along * facing)
      this.#add(LEFT, ahead.add(left.mul(across)), across, along * facing)
      this.#add(RIGHT, ahead.sub(left.mul(across)), across, along * facing)
    }
  }

  /** A closed line starts with only the leaving part of its first joint, and ends with the whole of it. */
  turn(arriving: Vector2, leaving: Vector2, isStart: boolean): void {
    const { joint, sharpLimit } = this.#style
    const angle = arriving.angleTo(leaving)
    const [outer, inner] = angle > 0 ? [LEFT, RIGHT] : [RIGHT, LEFT]
    const [before, after] = [arriving, leaving].map((leg) =>
      leg
        .normalized()
        .orthogonal()
        .mul(angle > 0 ? 1 : -1),
    )
    const bend = 1 + before.dot(after)
    const miter = before.add(after).div(Math.max(bend, 1e-9))
    // The inner edges meet this far back along each leg, if the legs are long enough.
    const setback = this.#half * Math.sqrt(Math.max(2 / bend - 1, 0))
    const meets = bend > 1e-9 && setback * 2 <= Math.min(arriving.length(), leaving.length())

    let rim = [before, after]
    const isStraight = bend > 2 - 1e-9
    if (isStraight || (joint === 'sharp' && 2 <= bend * sharpLimit * sharpLimit)) {
      rim = meets ? [miter] : [before, miter, after]
    } else if (joint === 'round') {
      const steps = arcSteps(this.#half, angle)
      rim = Array.from({ length: steps + 1 }, (_, step) => before.rotated((angle * step) / steps))
    }

    if (isStart) rim = rim.slice(-1)
    else if (!meets) this.#add(inner, before.neg())
    if (meets) this.#add(inner, miter.neg())
    this.#add(outer, rim[0])
    if (!meets && !isStart) this.#add(inner, before.mul(0), 0)
    for (const offset of rim.slice(1)) this.#add(outer, offset)
    if (!meets) this.#add(inner, after.neg())
  }

  smooth(): void {
    const [left, right] = this.#sides
    right.reverse()
    for (const loop of this.#style.closed ? [left, right] : [left.concat(right)]) {
      this.#builder.smooth(loop, (vertex) => this.#halfWidths.get(vertex)!)
    }
  }

  /** `offset` is from the centre. `across` and `along` place it on the texture. All three are in half widths. */
  #add(side: number, offset: Vector2, across = 1, along = 0): void {
    const { uPerPixel = 0 } = this.#style
    const u = (this.#distance + along * this.#half) * uPerPixel
    const v = uPerPixel && 0.5 + (side === LEFT ? -across : across) / 2
    const vertex = this.#builder.vertex(this.#center.add(offset.mul(this.#half)), this.#color, u, v)
    const [left, right] = this.#sides
    if (left.length > 0 && right.length > 0) this.#builder.triangle(left.at(-1)!, right.at(-1)!, vertex)
    this.#sides[side].push(vertex)
    this.#halfWidths.set(vertex, this.#half)
  }
}
