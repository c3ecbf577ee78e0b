// The kinds of value that a tween can move: numbers, vectors and colours.
import { checkNumber, invalid } from '../checks.ts'
import { EngineError } from '../errors.ts'
import { Color, type ColorLike, lerp, Vector2 } from '../math/index.ts'
import type { Property } from '../properties/table.ts'
import { type Accepted, toVector } from '../properties/values.ts'
import type { Options } from '../scene/nodes/options.ts'

export type Tweenable = number | Vector2 | Color

/** The writable numbers, vectors and colours of `T`, each with the values that a tween takes for it. */
export type TweenValues<T> = {
  [K in keyof Options<T> & keyof T as T[K] extends Tweenable ? K : never]?: T[K] extends number
    ? number
    : Accepted<T[K]>
}

/** `value` as the kind of a property that now holds `model`. Throws if it cannot be one. */
export function valueLike(model: unknown, value: unknown, name: string, property?: Property): Tweenable {
  const what = `The tweened "${name}"`
  if (typeof model === 'number') return checkNumber(what, value as number)
  if (model instanceof Color) return Color.from(value as ColorLike)
  if (model instanceof Vector2) return toVector(property, what, value)
  if (model === undefined) throw new EngineError('INVALID_ARGUMENT', `The tween's target has no "${name}".`)
  throw invalid(what, 'a number, Vector2 or Color', model)
}

// Each of these takes two values of one kind.

export function mix(from: Tweenable, to: Tweenable, weight: number): Tweenable {
  return typeof from === 'number' ? lerp(from, to as number, weight) : from.lerp(to as Vector2 & Color, weight)
}

export function sum(a: Tweenable, b: Tweenable): Tweenable {
  if (typeof a === 'number') return a + (b as number)
  if (a instanceof Vector2) return a.add(b as Vector2)
  const color = b as Color
  return new Color(a.r + color.r, a.g + color.g, a.b + color.b, a.a + color.a)
}
