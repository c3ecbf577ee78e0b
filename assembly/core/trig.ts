// Sine and cosine from exactly rounded operations only, so that every build and every browser agrees bit for bit.

export const TURNS_PER_RADIAN = 2.0 / Math.PI
// π/2 in two parts. The first ends in zero bits, which makes its product with a whole number of turns exact.
export const QUARTER_TURN_HIGH = 1.5707963267341256
export const QUARTER_TURN_LOW = 6.077100506506192e-11
export const LARGEST_EXACT_ANGLE = 1.0e6

// The Taylor coefficient of each power: odd ones for the sine, even ones for the cosine. Within π/4 of zero, the
// terms left out are below the last bit.
export const TAYLOR_2 = -1.0 / 2.0
export const TAYLOR_3 = -1.0 / 6.0
export const TAYLOR_4 = 1.0 / 24.0
export const TAYLOR_5 = 1.0 / 120.0
export const TAYLOR_6 = -1.0 / 720.0
export const TAYLOR_7 = -1.0 / 5040.0
export const TAYLOR_8 = 1.0 / 40320.0
export const TAYLOR_9 = 1.0 / 362880.0
export const TAYLOR_10 = -1.0 / 3628800.0
export const TAYLOR_11 = -1.0 / 39916800.0
export const TAYLOR_12 = 1.0 / 479001600.0
export const TAYLOR_13 = 1.0 / 6227020800.0
export const TAYLOR_14 = -1.0 / 87178291200.0
export const TAYLOR_15 = -1.0 / 1307674368000.0
export const TAYLOR_16 = 1.0 / 20922789888000.0

/** Brings a huge angle into the range where `quarterTurns` and `remainder` are accurate. */
export function tame(angle: number): number {
  return Math.abs(angle) > LARGEST_EXACT_ANGLE ? angle % (2.0 * Math.PI) : angle
}

/** The nearest whole number of quarter turns. */
export function quarterTurns(angle: number): number {
  return Math.floor(angle * TURNS_PER_RADIAN + 0.5)
}

/** What is left of `angle` after `turns` quarter turns: at most π/4 either way. */
export function remainder(angle: number, turns: number): number {
  return angle - turns * QUARTER_TURN_HIGH - turns * QUARTER_TURN_LOW
}

// Both series go in pairs of terms, which the processor can work on side by side.

export function sinNearZero(x: number): number {
  const x2 = x * x
  const x4 = x2 * x2
  const low = TAYLOR_3 + x2 * TAYLOR_5 + x4 * (TAYLOR_7 + x2 * TAYLOR_9)
  const high = TAYLOR_11 + x2 * TAYLOR_13 + x4 * TAYLOR_15
  return x + x * x2 * (low + x4 * x4 * high)
}

export function cosNearZero(x: number): number {
  const x2 = x * x
  const x4 = x2 * x2
  const low = TAYLOR_2 + x2 * TAYLOR_4 + x4 * (TAYLOR_6 + x2 * TAYLOR_8)
  const high = TAYLOR_10 + x2 * TAYLOR_12 + x4 * (TAYLOR_14 + x2 * TAYLOR_16)
  return 1.0 + x2 * (low + x4 * x4 * high)
}

function sinTurnedBy(angle: number, extraTurns: number): number {
  const tamed = tame(angle)
  const turns = quarterTurns(tamed)
  const x = remainder(tamed, turns)
  const total = turns + extraTurns
  const quadrant = total - 4.0 * Math.floor(total / 4.0)
  const value = quadrant === 0.0 || quadrant === 2.0 ? sinNearZero(x) : cosNearZero(x)
  return quadrant < 2.0 ? value : -value
}

/** The sine of an angle in radians, with the same bits on every platform. */
export function sin(angle: number): number {
  return sinTurnedBy(angle, 0.0)
}

/** The cosine of an angle in radians, with the same bits on every platform. */
export function cos(angle: number): number {
  return sinTurnedBy(angle, 1.0)
}
