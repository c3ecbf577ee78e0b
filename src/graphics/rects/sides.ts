import { checkKeys, checkNumber } from '../../core/checks.ts'

/** A number for each side of a rectangle. */
export interface Sides {
  readonly left: number
  readonly top: number
  readonly right: number
  readonly bottom: number
}

/** One number for all four sides, or some sides, with 0 for the rest. */
export type SidesLike = number | Partial<Sides>

/** Checks that each side is at least `least`, and fills in the missing ones. */
export function toSides(what: string, value: SidesLike, least = -Infinity): Sides {
  if (typeof value === 'number') return toSides(what, { left: value, top: value, right: value, bottom: value }, least)
  const { left = 0, top = 0, right = 0, bottom = 0 } = checkKeys(what, value, ['left', 'top', 'right', 'bottom'])
  for (const side of [left, top, right, bottom]) checkNumber(what, side, least)
  return Object.freeze({ left, top, right, bottom })
}
