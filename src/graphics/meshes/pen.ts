import { checkChoice, checkKeys, checkNumber, invalid } from '../../core/checks.ts'
import { EngineError } from '../../core/errors.ts'
import { checkPoints, checkVector } from '../../core/math/check-vector.ts'
import { packColor } from '../../core/math/color.ts'
import { clamp, type ColorLike, Rect2, TAU, Vector2, type Vector2Like } from '../../core/math/index.ts'
import { arcPoints, fill } from './fill.ts'
import type { GeometryBuilder } from './geometry-builder.ts'
import { CAPS, JOINTS, type LineCap, type LineJoint, routeOf, stroke } from './stroke.ts'

declare module '../../core/errors.ts' {
  interface ErrorCodes {
    /** A pen was used after its `draw` callback had returned. */
    NOT_DRAWING: true
  }
}

/** How a line is drawn. */
export interface StrokeStyle {
  stroke: ColorLike
  /** In pixels, half to each side. Default 1. */
  width?: number
  /** Default `'sharp'`. */
  joint?: LineJoint
  /** Default `'none'`. */
  cap?: LineCap
}

/** How a shape is drawn: filled, outlined, or filled and then outlined. */
export interface ShapeStyle extends Partial<StrokeStyle> {
  fill?: ColorLike
}

/** Makes a pen refuse further use. */
export const PUT_DOWN: unique symbol = Symbol('putDown')

const SHARP_LIMIT = 4

/** What a `Drawing2D` draws with, in its own space. Later shapes lie over earlier ones. */
export class Pen {
  #builder: GeometryBuilder | null
  readonly #smooth: boolean

  /** The engine makes pens. */
  constructor(builder: GeometryBuilder, smooth: boolean) {
    this.#builder = builder
    this.#smooth = smooth
  }

  /** A straight line. */
  line(from: Vector2Like, to: Vector2Like, style: StrokeStyle): void {
    this.polyline([from, to], style)
  }

  /** Straight lines from each point to the next. */
  polyline(points: readonly Vector2Like[], style: StrokeStyle): void {
    this.#shape(checkPoints('a line', points), false, style)
  }

  /** A closed outline, convex or not. Its edges may cross. */
  polygon(points: readonly Vector2Like[], style: ShapeStyle): void {
    this.#shape(checkPoints('a polygon', points), true, style)
  }

  /** A circle. */
  circle(center: Vector2Like, radius: number, style: ShapeStyle): void {
    this.arc(center, radius, 0, TAU, style)
  }

  /** A part of a circle, in radians clockwise from the x axis. Its fill is a pie slice, and its stroke the arc alone. */
  arc(center: Vector2Like, radius: number, from: number, to: number, style: ShapeStyle): void {
    const middle = checkVector('The centre', center)
    const sweep = clamp(checkNumber("An arc's end", to) - checkNumber("An arc's start", from), -TAU, TAU)
    const points = arcPoints(middle, checkNumber('The radius', radius, 0), from, sweep)
    if (Math.abs(sweep) === TAU) this.#shape(points.slice(1), true, style, radius)
    else this.#shape(points, false, style, undefined, [middle, ...points])
  }

  /** A rectangle. */
  rect(rect: Rect2, style: ShapeStyle): void {
    this.roundedRect(rect, 0, style)
  }

  /** A rectangle whose corners have this radius, or as much of it as fits. */
  roundedRect(rect: Rect2, radius: number, style: ShapeStyle): void {
    if (!(rect instanceof Rect2)) throw invalid('A rectangle', 'a Rect2, from rect(x, y, width, height)', rect)
    checkNumber("Each of a rectangle's numbers", rect.right + rect.bottom)
    const box = rect.abs()
    const room = Math.min(box.width, box.height) / 2
    const round = Math.min(checkNumber('The radius', radius, 0), room)
    const { x, y, right, bottom } = box.grow(-round)
    const centers = [new Vector2(right, bottom), new Vector2(x, bottom), new Vector2(x, y), new Vector2(right, y)]
    const points =
      round > 0 ? centers.flatMap((center, i) => arcPoints(center, round, (i * TAU) / 4, TAU / 4)) : centers
    this.#shape(points, true, style, room)
  }

  [PUT_DOWN](): void {
    this.#builder = null
  }

  #shape(points: readonly Vector2[], closed: boolean, style: ShapeStyle, room?: number, area = points): void {
    const builder = this.#builder
    if (!builder) throw new EngineError('NOT_DRAWING', 'A pen works only during draw(). Call queueRedraw() instead.')
    checkKeys('A shape', style, ['fill', 'stroke', 'width', 'joint', 'cap'])
    const { fill: inside, stroke: outline, width = 1, joint = 'sharp', cap = 'none' } = style
    if (inside === undefined && outline === undefined) throw invalid('A style', 'one with a fill or a stroke', style)
    const smooth = this.#smooth
    if (inside !== undefined) {
      const color = packColor(inside)
      const corners = routeOf(area, true).slice(1)
      const vertices = corners.map((point) => builder.vertex(point, color))
      fill(builder, corners, vertices, smooth, room)
    }
    if (outline === undefined || checkNumber('width', width, 0) === 0) return
    const color = packColor(outline)
    stroke(builder, routeOf(points, closed), {
      closed,
      joint: checkChoice('joint', joint, JOINTS),
      beginCap: checkChoice('cap', cap, CAPS),
      endCap: cap,
      sharpLimit: SHARP_LIMIT,
      smooth,
      widthAt: () => width,
      colorAt: () => color,
    })
  }
}
