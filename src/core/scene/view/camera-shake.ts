import { checkKeys, checkNumber, checkPositive } from '../../checks.ts'
import { lerp, Random, Vector2 } from '../../math/index.ts'
import { SLACK } from '../frame/clock.ts'

/** How `Camera2D.shake` shakes. */
export interface ShakeOptions {
  /** The seconds in which it dies away. Default 0.4. */
  duration?: number
  /** Swings a second. Default 25. */
  frequency?: number
  /** The furthest that the view turns, in radians. Default 0. */
  rotation?: number
}

interface Jolt extends Readonly<Required<ShakeOptions>> {
  readonly strength: number
  readonly timeLeft: number
}

/** All that shakes one camera. Jolts do not add up: the strongest counts. */
export interface Shake {
  readonly seed: number
  /** How many swings it has made. */
  readonly swings: number
  readonly jolts: readonly Jolt[]
}

export function newJolt(strength: number, options: ShakeOptions): Jolt {
  checkKeys('shake', options, ['duration', 'frequency', 'rotation'])
  const { duration = 0.4, frequency = 25, rotation = 0 } = options
  return {
    strength: checkNumber('The strength for shake', strength, 0),
    duration: checkPositive('duration', duration),
    frequency: checkPositive('frequency', frequency),
    rotation: checkNumber('rotation', rotation, 0),
    timeLeft: duration,
  }
}

/** Drops the jolts that the new one outdoes to its end, so that a rumble does not pile up while time stands still. */
export function withJolt(shake: Shake, jolt: Jolt): Shake {
  const counts = ({ strength, rotation, duration }: Jolt): boolean =>
    strength > jolt.strength || rotation > jolt.rotation || duration > jolt.duration
  return { ...shake, jolts: [...shake.jolts.filter(counts), jolt] }
}

/** For one that comes from a file. */
export function checkShake({ seed, swings, jolts }: Shake): Shake {
  return {
    seed: checkNumber('seed', seed),
    swings: checkNumber('swings', swings),
    jolts: jolts.map(({ strength, timeLeft, ...options }) => ({
      ...newJolt(strength, options),
      timeLeft: checkNumber('timeLeft', timeLeft, 0, options.duration),
    })),
  }
}

/** Null once it has died away. */
export function shakeAfter({ seed, swings, jolts }: Shake, dt: number): Shake | null {
  const left = jolts.flatMap((jolt) => (jolt.timeLeft > dt + SLACK ? { ...jolt, timeLeft: jolt.timeLeft - dt } : []))
  if (left.length === 0) return null
  const lead = left.reduce((best, jolt) => (jolt.strength * vigor(jolt) > best.strength * vigor(best) ? jolt : best))
  return { seed, swings: swings + lead.frequency * dt, jolts: left }
}

/** In screen pixels. */
export function shakeOffset(shake: Shake): Vector2 {
  return new Vector2(wobble(shake, 0), wobble(shake, 1)).limitLength(1).mul(peak(shake, 'strength'))
}

export function shakeRotation(shake: Shake): number {
  return wobble(shake, 2) * peak(shake, 'rotation')
}

function vigor({ timeLeft, duration }: Jolt): number {
  return (timeLeft * timeLeft) / (duration * duration)
}

function peak({ jolts }: Shake, key: 'strength' | 'rotation'): number {
  return jolts.reduce((most, jolt) => Math.max(most, jolt[key] * vigor(jolt)), 0)
}

/** From -1 to 1. It goes by time alone, so that every frame rate shows the same path. */
function wobble({ seed, swings }: Shake, axis: number): number {
  // The axes turn back at different moments, or the view would keep to a diagonal.
  const time = swings * (1 - axis / 7) + axis / 2
  const swing = Math.floor(time)
  const side = new Random(seed + axis / 4).chance(0.5) ? 1 : -1
  const reach = (at: number): number => new Random(seed + at + axis / 4).range(0.4, 1) * (at % 2 ? side : -side)
  const part = time - swing
  return lerp(reach(swing), reach(swing + 1), part * part * (3 - 2 * part))
}
