import { Rect2 } from '../../core/math/index.ts'
import type { Sides } from '../../graphics/rects/sides.ts'

/** 0 is horizontal and 1 is vertical. Layout is written once, for either. */
export type Axis = 0 | 1
export const AXES = [0, 1] as const
/** A value for each axis, such as a width and a height. */
export type Pair<T = number> = [x: T, y: T]

/** A size with a margin around it. */
export function padded([width, height]: Pair, { left, top, right, bottom }: Sides): Pair {
  return [width + left + right, height + top + bottom]
}

/** A pair from its value along an axis and its value across it. */
export function orient(axis: Axis, along: number, across: number): Pair {
  return axis ? [across, along] : [along, across]
}

/** A rectangle from its start and length along an axis, and the same across it. */
export function orientRect(axis: Axis, start: number, length: number, side: number, breadth: number): Rect2 {
  return new Rect2(...orient(axis, start, side), ...orient(axis, length, breadth))
}

/** What a margin leaves of a rectangle. */
export function inset({ x, y, width, height }: Rect2, { left, top, right, bottom }: Sides): Rect2 {
  return new Rect2(x + left, y + top, width - left - right, height - top - bottom)
}
