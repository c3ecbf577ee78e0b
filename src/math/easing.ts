import { EngineError } from '../errors.ts'
import { cos, exp, sin } from './portable.ts'
import { TAU } from './scalar.ts'

/** Maps progress from 0 to 1 onto a weight that starts at 0 and ends at 1, and may overshoot in between. */
export type Easing = (progress: number) => number

/** One of Godot's transitions and the end at which it is slow, such as `'quadOut'`; or `'linear'`. */
export type EasingName = 'linear' | `${keyof typeof CURVES}${'In' | 'Out' | 'InOut'}`

/** A named easing, or your own function. */
export type EasingLike = EasingName | Easing

const exp2 = (x: number): number => exp(x * Math.LN2)

function fifthRoot(x: number): number {
  let root = 1
  // Each round quarters the error.
  for (let round = 0; round < 20; round++) root = Math.sqrt(Math.sqrt(x / root))
  return root
}

function bounce(t: number): number {
  // Four parabolic arcs, on a time axis where the last and tallest takes one unit to rise.
  const time = (1 - t) * 2.75
  const arc = (peakTime: number, height: number): number => height - (time - peakTime) * (time - peakTime)
  return Math.max(arc(0, 1), arc(1.5, 1 / 4), arc(2.25, 1 / 16), arc(2.625, 1 / 64))
}

function spring(t: number): number {
  const left = 1 - t
  const swing = sin(left * Math.PI * (0.2 + 2.5 * left * left * left)) * t * t * fifthRoot(t)
  return 1 - (swing + left) * (1 + 1.2 * t)
}

/** Each transition's "in" curve. As in Godot, two of them swing wider in their in-out form. */
const CURVES = {
  sine: (t: number): number => 1 - cos((t * Math.PI) / 2),
  quad: (t: number): number => t * t,
  cubic: (t: number): number => t * t * t,
  quart: (t: number): number => t * t * t * t,
  quint: (t: number): number => t * t * t * t * t,
  expo: (t: number): number => (exp2(10 * t) - 1) / 1023,
  circ: (t: number): number => 1 - Math.sqrt(1 - t * t),
  elastic: (t: number, inOut: boolean): number => exp2(10 * (t - 1)) * cos(((t - 1) * TAU) / (inOut ? 0.45 : 0.3)),
  back: (t: number, inOut: boolean): number => t * t * (t + (t - 1) * 1.70158 * (inOut ? 1.525 : 1)),
  bounce,
  spring,
}

const linear: Easing = (progress) => progress

/**
 * The function for an easing name, or your own function unchanged. Named curves other than `'linear'` hold at 0 and 1
 * outside that range. Throws `INVALID_ARGUMENT` for an unknown name.
 */
export function easing(ease: EasingLike): Easing {
  if (typeof ease === 'function') return ease
  if (ease === 'linear') return linear
  const [, transition = '', mode] = /^([a-z]+)(In|Out|InOut)$/.exec(ease) ?? []
  if (!Object.hasOwn(CURVES, transition)) {
    throw new EngineError(
      'INVALID_ARGUMENT',
      `"${ease}" is not an easing. Use "linear", or one of ${Object.keys(CURVES).join(', ')} with In, Out or InOut.`,
    )
  }
  const curve = CURVES[transition as keyof typeof CURVES]
  const easeIn: Easing = (t) => (t <= 0 ? 0 : t >= 1 ? 1 : curve(t, mode === 'InOut'))
  if (mode === 'In') return easeIn
  if (mode === 'Out') return (t) => 1 - easeIn(1 - t)
  return (t) => (t < 0.5 ? easeIn(2 * t) / 2 : 1 - easeIn(2 - 2 * t) / 2)
}
