import { checkChoice, checkKeys, checkNumber, invalid } from '../../core/checks.ts'
import { Color, type ColorLike, easing, type EasingLike, type Vector2Like } from '../../core/math/index.ts'

const INTERPOLATIONS = ['nearest', 'linear', 'cubic', 'linearAngle', 'cubicAngle'] as const

/** How a value gets from key to key. `'nearest'` holds each key until the next; the angle kinds turn the short way. */
export type AnimationInterpolation = (typeof INTERPOLATIONS)[number]

/**
 * A time in seconds, a value, and how it eases towards the next key: as a tween does, or by Godot's transition number.
 * Numbers, vectors and colours are interpolated. Any other value is set as its key is reached.
 */
export type AnimationKey = readonly [time: number, value: unknown, ease?: EasingLike | number]

/** The keys of one property, with their settings. */
export interface AnimationTrack {
  /** In any order. */
  keys: readonly AnimationKey[]
  /** Default `'linear'`. */
  interpolation?: AnimationInterpolation
  /**
   * `'discrete'` sets the property only as each key is reached. `'capture'` fades from the value that the property has
   * as the clip starts, until the first key. Default `'continuous'`.
   */
  update?: 'continuous' | 'discrete' | 'capture'
  /** Whether, in a loop, the last key leads on to the first. Default true. */
  loopWrap?: boolean
}

/** A track that has been checked. */
export class KeyframeTrack {
  /** As it was written. */
  readonly path: string
  readonly nodePath: string
  /** The property, and those within it: `['position', 'x']`. */
  readonly properties: readonly string[]
  readonly definition: Required<AnimationTrack>
  /** Each key's value as numbers, or null for a track whose values are set as they stand. */
  readonly components: readonly (readonly number[])[] | null

  constructor(path: string, track: AnimationTrack | readonly AnimationKey[]) {
    const what = `The track "${path}"`
    const [nodePath, ...properties] = path.split(':')
    if (properties.length === 0 || properties.includes('')) {
      throw invalid("A track's path", 'a node path and a property, such as "Arm:rotation" or ".:position:x"', path)
    }
    const options: AnimationTrack = Array.isArray(track) ? { keys: track } : (track as AnimationTrack)
    checkKeys(what, options, ['keys', 'interpolation', 'update', 'loopWrap'])
    const { interpolation = 'linear', update = 'continuous', loopWrap = true } = options
    checkChoice(`The interpolation of "${path}"`, interpolation, INTERPOLATIONS)
    checkChoice(`The update of "${path}"`, update, ['continuous', 'discrete', 'capture'])
    let keys = checkedKeys(path, options.keys)
    const isMixed = (): boolean =>
      keys.some(([, value]) => componentsOf(value).length !== componentsOf(keys[0][1]).length)
    if (update !== 'discrete' && isMixed()) {
      // Only colours have several spellings.
      const isSpelt = (value: unknown): boolean => value instanceof Color || typeof value !== 'object'
      if (
        !keys.every(([, value]) => isSpelt(value)) ||
        !keys.some(([, value]) => isColorText(value) || value instanceof Color)
      ) {
        throw invalid(`The values of "${path}"`, 'all numbers, all vectors, all colours or all of other kinds', keys)
      }
      keys = mapKeys(keys, (value) => Color.from(value as ColorLike))
    }
    const components = keys.map(([, value]) => componentsOf(value))
    for (const number of components.flat()) checkNumber(`A value of "${path}"`, number)

    this.path = path
    this.nodePath = nodePath || '.'
    this.properties = properties
    this.definition = { keys, interpolation, update, loopWrap }
    this.components = update !== 'discrete' && components[0].length > 0 ? components : null
  }

  /** Whether it turns the short way between its own keys. */
  get hasAngleKeys(): boolean {
    return this.definition.interpolation.endsWith('Angle')
  }
}

const isColorText = (value: unknown): boolean => typeof value === 'string' && value.startsWith('#')

export function mapKeys(keys: readonly AnimationKey[], map: (value: unknown) => unknown): AnimationKey[] {
  return keys.map(([time, value, ease]) => [time, map(value), ease])
}

function checkedKeys(path: string, keys: readonly AnimationKey[]): AnimationKey[] {
  if (!Array.isArray(keys) || keys.length === 0) throw invalid(`The keys of "${path}"`, 'an array of one or more', keys)
  const checked = keys.map((key: AnimationKey): AnimationKey => {
    if (!Array.isArray(key) || key.length < 2) throw invalid(`A key of "${path}"`, '[time, value, ease?]', key)
    const [time, value, ease = 1] = key
    if (typeof ease === 'number') checkNumber(`A transition of "${path}"`, ease)
    else easing(ease)
    return [checkNumber(`A time of "${path}"`, time), value, ease]
  })
  return checked.sort((a, b) => a[0] - b[0])
}

/** A number, a vector or a colour as numbers. Any other value has none. */
export function componentsOf(value: unknown): number[] {
  if (typeof value === 'number') return [value]
  if (value instanceof Color) return [value.r, value.g, value.b, value.a]
  const isVector = typeof value === 'object' && value !== null && Object.keys(value).sort().join() === 'x,y'
  return isVector ? [(value as Vector2Like).x, (value as Vector2Like).y] : []
}
