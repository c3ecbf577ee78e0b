import { checkKeys, checkNumber } from '../checks.ts'
import { Rect2 } from '../math/index.ts'

/** A number for each side of a rectangle. */
export interface Sides {
  readonly left: number
  readonly top: number
  readonly right: number
  readonly bottom: number
}

/** One number for all four sides, or some sides, with 0 for the rest. */
export type SidesLike = number | Partial<Sides>

/** 0 is horizontal and 1 is vertical. Layout is written once, for either. */
export type Axis = 0 | 1
export const AXES = [0, 1] as const
/** A value for each axis. */
export type Pair<T = number> = [x: T, y: T]

export function toSides(what: string, value: SidesLike, least = -Infinity): Sides {
  if (typeof value === 'number') return toSides(what, { left: value, top: value, right: value, bottom: value }, least)
  const { left = 0, top = 0, right = 0, bottom = 0 } = checkKeys(what, value, ['left', 'top', 'right', 'bottom'])
  for (const side of [left, top, right, bottom]) checkNumber(what, side, least)
  return Object.freeze({ left, top, right, bottom })
}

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
