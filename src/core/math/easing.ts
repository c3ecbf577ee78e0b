import { EngineError } from '../errors.ts'
import { cos, exp, sin } from './portable.ts'
import { TAU } from './scalar.ts'

/** Maps progress from 0 to 1 onto a weight that starts at 0 and ends at 1, and may overshoot in between. */
export type Easing = (progress: number) => number

/** One of Godot's transitions and the end at which it is slow, such as `'quadOut'`; or `'linear'`. */
export type EasingName = 'linear' | `${(typeof TRANSITIONS)[number]}${(typeof MODES)[number]}`

/** A named easing, or your own function. */
export type EasingLike = EasingName | Easing

const TRANSITIONS = [
  'sine',
  'quad',
  'cubic',
  'quart',
  'quint',
  'expo',
  'circ',
  'elastic',
  'back',
  'bounce',
  'spring',
] as const
const MODES = ['In', 'Out', 'InOut'] as const

/** An easing's name, taken apart. */
export interface NamedCurve {
  readonly transition: (typeof TRANSITIONS)[number]
  readonly mode: (typeof MODES)[number]
}

/** Carries progress to `easeInPlace`, and the weight back. As an argument or a result, each would be allocated. */
export const easedValue: Float64Array = /* @__PURE__ */ new Float64Array(1)

const exp2 = (x: number): number => exp(x * Math.LN2)

function fifthRoot(x: number): number {
  let root = 1
  // Each round quarters the error.
  for (let round = 0; round < 20; round++) root = Math.sqrt(Math.sqrt(x / root))
  return root
}

const elastic = (t: number, period: number): number => exp2(10 * (t - 1)) * cos(((t - 1) * TAU) / period)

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

/** Applies a transition's "in" curve to `easedValue`. As in Godot, two of them swing wider in their in-out form. */
function easeIn({ transition, mode }: NamedCurve): void {
  const t = easedValue[0]
  if (t <= 0 || t >= 1) easedValue[0] = t <= 0 ? 0 : 1
  else if (transition === 'quad') easedValue[0] = t * t
  else if (transition === 'cubic') easedValue[0] = t * t * t
  else if (transition === 'quart') easedValue[0] = t * t * t * t
  else if (transition === 'quint') easedValue[0] = t * t * t * t * t
  else if (transition === 'sine') easedValue[0] = 1 - cos((t * Math.PI) / 2)
  else if (transition === 'expo') easedValue[0] = (exp2(10 * t) - 1) / 1023
  else if (transition === 'circ') easedValue[0] = 1 - Math.sqrt(1 - t * t)
  else if (transition === 'back') easedValue[0] = t * t * (t + (t - 1) * 1.70158 * (mode === 'InOut' ? 1.525 : 1))
  else if (transition === 'elastic') easedValue[0] = elastic(t, mode === 'InOut' ? 0.45 : 0.3)
  else easedValue[0] = transition === 'bounce' ? bounce(t) : spring(t)
}

export function easeInPlace(curve: NamedCurve): void {
  const t = easedValue[0]
  const halves = curve.mode === 'InOut' ? 2 : 1
  const isMirrored = curve.mode === 'Out' || (halves === 2 && !(t < 0.5))
  easedValue[0] = isMirrored ? halves - halves * t : halves * t
  easeIn(curve)
  easedValue[0] = isMirrored ? 1 - easedValue[0] / halves : easedValue[0] / halves
}

/** Throws `INVALID_ARGUMENT` for an unknown name. */
export function namedCurve(name: string): NamedCurve {
  for (const transition of TRANSITIONS) {
    for (const mode of MODES) if (name === transition + mode) return { transition, mode }
  }
  throw new EngineError(
    'INVALID_ARGUMENT',
    `"${name}" is not an easing. Use "linear", or one of ${TRANSITIONS.join(', ')} with In, Out or InOut.`,
  )
}

const linear: Easing = (progress) => progress

/**
 * The function for an easing name, or your own function unchanged. Named curves other than `'linear'` hold at 0 and 1
 * outside that range. Throws `INVALID_ARGUMENT` for an unknown name.
 */
export function easing(ease: EasingLike): Easing {
  if (typeof ease === 'function') return ease
  if (ease === 'linear') return linear
  const curve = namedCurve(ease)
  return (progress) => {
    easedValue[0] = progress
    easeInPlace(curve)
    return easedValue[0]
  }
}
