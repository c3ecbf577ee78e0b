// JS engines may round Math.sin, Math.atan2, Math.exp and their like differently, which would break replays.
// These use only operations that IEEE 754 rounds exactly, so they give the same bits everywhere.
export { cos, sin } from '../../generated/core/trig.ts'

/** atan(i / 8) for i from 0 to 8. */
const ATAN_EIGHTHS = [
  0,
  0.12435499454676144,
  0.24497866312686414,
  0.35877067027057225,
  0.4636476090008061,
  0.5585993153435624,
  0.6435011087932844,
  0.7188299996216245,
  Math.PI / 4,
]

/** The arctangent of a ratio from 0 to 1: the nearest tabled angle, plus a short series for the rest. */
function atanUnit(ratio: number): number {
  const eighths = (ratio * 8 + 0.5) | 0
  const rest = (ratio - eighths / 8) / (1 + (ratio * eighths) / 8)
  const square = rest * rest
  const tail = 1 / 3 - square * (1 / 5 - square * (1 / 7 - square * (1 / 9 - square * (1 / 11 - square / 13))))
  return ATAN_EIGHTHS[eighths] + (rest - rest * square * tail)
}

const hasSignBit = (value: number): boolean => value < 0 || 1 / value < 0

/** The angle of the point (x, y) in radians, from -π to π. As `Math.atan2`, with the same bits on every platform. */
export function atan2(y: number, x: number): number {
  const run = Math.abs(x)
  const rise = Math.abs(y)
  let angle: number
  if (rise === run) angle = rise === 0 ? 0 : Math.PI / 4
  else angle = rise < run ? atanUnit(rise / run) : Math.PI / 2 - atanUnit(run / rise)
  if (hasSignBit(x)) angle = Math.PI - angle
  return hasSignBit(y) ? -angle : angle
}

// ln 2 in two parts. The first is short enough that its multiples are exact.
const LN2_HIGH = 0.693145751953125
const LN2_LOW = 1.4286068203094173e-6

function powerOfTwo(exponent: number): number {
  let result = 1
  for (let bits = Math.abs(exponent), factor = exponent < 0 ? 0.5 : 2; bits > 0; bits >>= 1, factor *= factor) {
    if (bits & 1) result *= factor
  }
  return result
}

/** e to the power `x`. As `Math.exp`, with the same bits on every platform. */
export function exp(x: number): number {
  if (x > 710) return Infinity
  if (x < -746) return 0
  const doublings = Math.round(x / Math.LN2)
  const rest = x - doublings * LN2_HIGH - doublings * LN2_LOW
  let series = 1
  for (let term = 13; term > 0; term--) series = 1 + (rest / term) * series
  // Two factors, since one alone would overflow or vanish at the ends of the range.
  const half = doublings >> 1
  return series * powerOfTwo(half) * powerOfTwo(doublings - half)
}
