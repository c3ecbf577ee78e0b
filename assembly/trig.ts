// Sine and cosine from exactly rounded operations only, so that every build and every browser agrees bit for bit.

// π/2 in two parts. The first ends in zero bits, which makes its product with a whole number of turns exact.
const QUARTER_TURN_HIGH = 1.5707963267341256
const QUARTER_TURN_LOW = 6.077100506506192e-11
const LARGEST_EXACT_ANGLE = 1.0e6

/** Brings a huge angle into the range where `quarterTurns` and `remainder` are accurate. */
export function tame(angle: number): number {
  return Math.abs(angle) > LARGEST_EXACT_ANGLE ? angle % (2.0 * Math.PI) : angle
}

/** The nearest whole number of quarter turns. */
export function quarterTurns(angle: number): number {
  return Math.floor(angle * (2.0 / Math.PI) + 0.5)
}

/** What is left of `angle` after `turns` quarter turns: at most π/4 either way. */
export function remainder(angle: number, turns: number): number {
  return angle - turns * QUARTER_TURN_HIGH - turns * QUARTER_TURN_LOW
}

/** Taylor series, good to the last bit within π/4 of zero. */
export function sinNearZero(x: number): number {
  const xx = x * x
  const tail = 1.0 / 362880.0 + xx * (-1.0 / 39916800.0 + xx * (1.0 / 6227020800.0 + xx * (-1.0 / 1307674368000.0)))
  return x + x * xx * (-1.0 / 6.0 + xx * (1.0 / 120.0 + xx * (-1.0 / 5040.0 + xx * tail)))
}

/** Taylor series, good to the last bit within π/4 of zero. */
export function cosNearZero(x: number): number {
  const xx = x * x
  const tail = -1.0 / 3628800.0 + xx * (1.0 / 479001600.0 + xx * (-1.0 / 87178291200.0 + xx * (1.0 / 20922789888000.0)))
  return 1.0 + xx * (-0.5 + xx * (1.0 / 24.0 + xx * (-1.0 / 720.0 + xx * (1.0 / 40320.0 + xx * tail))))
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
