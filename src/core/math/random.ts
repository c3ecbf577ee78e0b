import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64'
import { uniformInt } from 'pure-rand/distribution/uniformInt'
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus'
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator'
import { EngineError } from '../errors.ts'
import { TAU } from './scalar.ts'
import { Vector2 } from './vector2.ts'

/** A position in a random sequence: four 32-bit integers, safe to store as JSON. */
export type RandomState = readonly number[]

const badArgument = (message: string): EngineError => new EngineError('INVALID_ARGUMENT', message)

/** Spreads all 64 bits of a seed over the state. The generator's own seeding starts near seeds on near values. */
function stateFromSeed(seed: number): RandomState {
  const bits = new DataView(new ArrayBuffer(8))
  bits.setFloat64(0, seed + 0)
  let hash = 0
  return [0, 4, 0, 4].map((offset) => {
    hash = (hash + 0x9e3779b9) ^ bits.getInt32(offset)
    hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b)
    hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35)
    return (hash ^= hash >>> 16)
  })
}

/** Seeded random numbers (xoroshiro128+): one seed gives one sequence on every platform. Not for secrets. */
export class Random {
  #generator: RandomGenerator

  /** `seed` is any finite number. */
  constructor(seed: number) {
    if (!Number.isFinite(seed))
      throw badArgument(`A random seed must be a finite number, not the ${typeof seed} ${seed}.`)
    this.#generator = xoroshiro128plusFromState(stateFromSeed(seed))
  }

  /** A snapshot of the position in the sequence. Assign it to any `Random` to go on from there. */
  get state(): RandomState {
    return this.#generator.getState()
  }

  set state(state: RandomState) {
    const isFourWords = Array.isArray(state) && state.length === 4 && state.every((word) => word === (word | 0))
    // From all zeros the generator would give zeros for ever.
    if (!isFourWords || !state.some(Boolean))
      throw badArgument('This is not a random state. Assign one read from `state`.')
    this.#generator = xoroshiro128plusFromState(state)
  }

  /** A number from 0 up to, but not including, 1. */
  float(): number {
    return uniformFloat64(this.#generator)
  }

  /** A number between `from` and `to`, in either order. */
  range(from: number, to: number): number {
    const size = to - from
    if (!Number.isFinite(size)) throw badArgument(`range(${from}, ${to}) needs two finite numbers.`)
    return from + size * this.float()
  }

  /** A whole number from `min` to `max`, both included. */
  int(min: number, max: number): number {
    if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max) || min > max) {
      throw badArgument(`int(${min}, ${max}) needs two whole numbers, the smaller one first.`)
    }
    return uniformInt(this.#generator, min, max)
  }

  /** True with the given probability: never at 0, always at 1. */
  chance(probability: number): boolean {
    return this.float() < probability
  }

  /** A unit vector at any angle. */
  direction(): Vector2 {
    return Vector2.fromAngle(this.float() * TAU)
  }

  /** One of the items, each as likely as the next. Throws `INVALID_ARGUMENT` if there are none. */
  pick<T>(items: ArrayLike<T>): T {
    if (items.length === 0) throw badArgument('pick() needs at least one item. Check the length first.')
    return items[this.int(0, items.length - 1)]
  }

  /** Shuffles the array in place, and returns it. */
  shuffle<T>(items: T[]): T[] {
    for (let last = items.length - 1; last > 0; last--) {
      const chosen = this.int(0, last)
      const item = items[chosen]
      items[chosen] = items[last]
      items[last] = item
    }
    return items
  }

  /** A new generator seeded from this one's next number. Drawing from either then leaves the other alone. */
  fork(): Random {
    return new Random(this.float())
  }
}
