import { checkKeys } from '../../core/checks.ts'

/** One of the eight ways to lay a tile. The transposition comes first. All are false by default. */
export interface TileOrientation {
  /** Mirrors left to right. */
  readonly flipH?: boolean
  /** Mirrors top to bottom. */
  readonly flipV?: boolean
  /** Swaps x and y. With `flipH` it is a quarter turn clockwise. */
  readonly transpose?: boolean
}

export const FLIP_H = 1
export const FLIP_V = 2
export const TRANSPOSE = 4
export const ORIENTATION_BITS = 3
export const ORIENTATION_MASK = 7

const KEYS = ['flipH', 'flipV', 'transpose']

export function packOrientation(orientation: TileOrientation | undefined): number {
  if (orientation === undefined) return 0
  const { flipH, flipV, transpose } = checkKeys("A tile's orientation", orientation, KEYS)
  return (flipH ? FLIP_H : 0) | (flipV ? FLIP_V : 0) | (transpose ? TRANSPOSE : 0)
}

export function unpackOrientation(bits: number): Required<TileOrientation> {
  return { flipH: (bits & FLIP_H) !== 0, flipV: (bits & FLIP_V) !== 0, transpose: (bits & TRANSPOSE) !== 0 }
}

/** The one orientation that does what `first` and then `second` do. */
export function compose(first: number, second: number): number {
  const flipsTradePlaces = second & TRANSPOSE && !(first & FLIP_H) !== !(first & FLIP_V)
  return first ^ second ^ (flipsTradePlaces ? FLIP_H | FLIP_V : 0)
}

/** Turns x, y pairs about (0, 0). */
export function orientPoints(points: readonly number[], bits: number): number[] {
  return points.map((_, i) => points[bits & TRANSPOSE ? i ^ 1 : i] * (bits & (i & 1 ? FLIP_V : FLIP_H) ? -1 : 1))
}
