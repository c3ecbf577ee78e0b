// A track knows only its keys. What they mean may depend on the property that they turn out to be for.
import { Color, type ColorLike, degToRad } from '../../core/math/index.ts'
import type { Property } from '../../core/properties/table.ts'
import { kindOf, toVector } from '../../core/properties/values.ts'
import { Animation, TRACKS } from './animation.ts'
import { type AnimationKey, mapKeys, type KeyframeTrack } from './track.ts'

/** A track, and the animation whose curves hold it. */
export interface AdaptedTrack {
  readonly track: KeyframeTrack
  readonly animation: Animation
}

type Conversion = (value: unknown, property: Property | undefined) => unknown

const toColor: Conversion = (value) => Color.from(value as ColorLike)
const toRadians: Conversion = (value) => degToRad(value as number)
const toUniform: Conversion = (value, property) => toVector(property, 'A key', value)

/** For each track, the animations that hold only a converted copy of it. */
const copies = /* @__PURE__ */ new WeakMap<KeyframeTrack, Map<Conversion, Animation>>()

function conversionFor(first: AnimationKey[1], property: Property | undefined, present: unknown): Conversion | null {
  if (kindOf(property, present) === 'color') return typeof first === 'object' ? null : toColor
  if (typeof first !== 'number') return null
  // The kernel can write radians, and other clips' rotations can blend with them.
  return property?.degreesOf ? toRadians : property?.uniform ? toUniform : null
}

/** The track as it must be for a property that now holds `present`. */
export function adapt(given: AdaptedTrack, property: Property | undefined, present: unknown): AdaptedTrack {
  const { path, definition } = given.track
  const convert = definition.update === 'discrete' ? null : conversionFor(definition.keys[0][1], property, present)
  if (!convert) return given
  if (!copies.has(given.track)) copies.set(given.track, new Map())
  const made = copies.get(given.track)!
  if (!made.has(convert)) {
    const { length, loopMode } = given.animation
    const keys = mapKeys(definition.keys, (value) => convert(value, property))
    const target = convert === toRadians ? path.replace(/[^:]*$/, property!.degreesOf!) : path
    made.set(convert, new Animation({ length, loopMode, tracks: { [target]: { ...definition, keys } } }))
  }
  const animation = made.get(convert)!
  return { track: animation[TRACKS][0], animation }
}
