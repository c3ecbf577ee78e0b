// `../../trig.ts`, two angles at a time, rounding exactly as it does.
import * as trig from '../../core/trig'
import { TO_LOW_BITS } from './integers'
import { F64 } from './memory'

// A constant in the loop would be rebuilt from immediates on each turn, where a load is one instruction.
const TAYLOR = memory.data(15 * 16, 16)
const terms: StaticArray<f64> = [
  trig.TAYLOR_2,
  trig.TAYLOR_3,
  trig.TAYLOR_4,
  trig.TAYLOR_5,
  trig.TAYLOR_6,
  trig.TAYLOR_7,
  trig.TAYLOR_8,
  trig.TAYLOR_9,
  trig.TAYLOR_10,
  trig.TAYLOR_11,
  trig.TAYLOR_12,
  trig.TAYLOR_13,
  trig.TAYLOR_14,
  trig.TAYLOR_15,
  trig.TAYLOR_16,
]
for (let i = 0; i < terms.length; i++) v128.store(TAYLOR + i * 16, f64x2.splat(terms[i]))
const REDUCTION = memory.data<f64>([trig.TURNS_PER_RADIAN, trig.QUARTER_TURN_HIGH, trig.QUARTER_TURN_LOW, TO_LOW_BITS])

function taylor(power: i32): v128 {
  return v128.load(TAYLOR + (power - 2) * 16)
}

function mulAdd(addend: v128, a: v128, b: v128): v128 {
  return f64x2.add(addend, f64x2.mul(a, b))
}

function termPair(power: i32, x2: v128): v128 {
  return mulAdd(taylor(power), x2, taylor(power + 2))
}

/** Writes a row of (cosine, sine) for each of `count` tamed angles. Both columns need room for an even count. */
export function cosAndSin(angles: F64, directions: F64, count: i32): void {
  const turnsPerRadian = v128.load64_splat(REDUCTION)
  const quarterHigh = v128.load64_splat(REDUCTION, 8)
  const quarterLow = v128.load64_splat(REDUCTION, 16)
  const toLowBits = v128.load64_splat(REDUCTION, 24)
  const minusHalf = taylor(2)
  const one = f64x2.splat(1.0)
  for (let at = 0; at < count * 8; at += 16) {
    const angle = v128.load(changetype<usize>(angles) + at)
    const turns = f64x2.floor(f64x2.sub(f64x2.mul(angle, turnsPerRadian), minusHalf))
    const x = f64x2.sub(f64x2.sub(angle, f64x2.mul(turns, quarterHigh)), f64x2.mul(turns, quarterLow))
    const x2 = f64x2.mul(x, x)
    const x4 = f64x2.mul(x2, x2)
    const x8 = f64x2.mul(x4, x4)
    const odd = mulAdd(mulAdd(termPair(3, x2), x4, termPair(7, x2)), x8, mulAdd(termPair(11, x2), x4, taylor(15)))
    const even = mulAdd(
      mulAdd(termPair(2, x2), x4, termPair(6, x2)),
      x8,
      mulAdd(termPair(10, x2), x4, termPair(14, x2)),
    )
    const sine = mulAdd(x, f64x2.mul(x, x2), odd)
    const cosine = mulAdd(one, x2, even)

    // An odd quadrant swaps the two. The sine is negative in quadrants 2 and 3, and the cosine in 1 and 2.
    const quadrant = f64x2.add(turns, toLowBits)
    const isOdd = i64x2.shl(quadrant, 63)
    const swap = i64x2.shr_s(isOdd, 63)
    const sineSign = i64x2.shl(i64x2.shr_u(quadrant, 1), 63)
    const sines = v128.xor(v128.bitselect(cosine, sine, swap), sineSign)
    const cosines = v128.xor(v128.bitselect(sine, cosine, swap), v128.xor(sineSign, isOdd))
    v128.store(changetype<usize>(directions) + at * 2, f64x2.shuffle(cosines, sines, 1, 3), 16)
    v128.store(changetype<usize>(directions) + at * 2, f64x2.shuffle(cosines, sines, 0, 2))
  }
}
