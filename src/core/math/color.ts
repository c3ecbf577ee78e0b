import { EngineError } from '../errors.ts'
import { clamp, lerp } from './scalar.ts'

/** A `Color`, an opaque `0xRRGGBB` number, or a string: `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`. */
export type ColorLike = Color | number | string

const HEX_COLOR = /^#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i

/** An immutable sRGB colour. Channels run from 0 to 1, and alpha is not premultiplied. */
export class Color {
  declare readonly r: number
  declare readonly g: number
  declare readonly b: number
  declare readonly a: number

  constructor(r: number, g: number, b: number, a = 1) {
    this.r = r
    this.g = g
    this.b = b
    this.a = a
  }

  /** Opaque white, which leaves a picture as it is when used as a tint. */
  static readonly WHITE: Color = Object.freeze(new Color(1, 1, 1))
  /** Opaque black. */
  static readonly BLACK: Color = Object.freeze(new Color(0, 0, 0))
  /** White with no alpha, so that fading a tint to it does not darken. */
  static readonly TRANSPARENT: Color = Object.freeze(new Color(1, 1, 1, 0))

  /** `color` itself if it is a `Color`, else the colour that it spells. Throws `INVALID_ARGUMENT` if it spells none. */
  static from(color: ColorLike): Color {
    return color instanceof Color ? color : unpackColor(packColor(color))
  }

  /** A copy with another alpha. */
  withAlpha(alpha: number): Color {
    return new Color(this.r, this.g, this.b, alpha)
  }

  /** This tinted by `other`, channel by channel. */
  mul(other: ColorLike): Color {
    const { r, g, b, a } = Color.from(other)
    return new Color(this.r * r, this.g * g, this.b * b, this.a * a)
  }

  /** This at weight 0 and `to` at weight 1, channel by channel. */
  lerp(to: ColorLike, weight: number): Color {
    const { r, g, b, a } = Color.from(to)
    return new Color(lerp(this.r, r, weight), lerp(this.g, g, weight), lerp(this.b, b, weight), lerp(this.a, a, weight))
  }

  /** Whether all four channels are exactly equal. */
  equals(other: ColorLike): boolean {
    const { r, g, b, a } = Color.from(other)
    return this.r === r && this.g === g && this.b === b && this.a === a
  }

  /** The text `#rrggbb`, or `#rrggbbaa` if the colour is not opaque. */
  toCss(): string {
    const hex = (swapBytes(packColor(this)) >>> 0).toString(16).padStart(8, '0')
    return `#${hex.endsWith('ff') ? hex.slice(0, 6) : hex}`
  }
}

const toByte = (channel: number): number => Math.round(clamp(channel, 0, 1) * 255)

/** Converts between 0xRRGGBBAA and the packed order. */
function swapBytes(word: number): number {
  return (word << 24) | ((word & 0xff00) << 8) | ((word >>> 8) & 0xff00) | (word >>> 24)
}

/**
 * A colour as an int32 with red in the low byte and alpha in the high one, with channels clamped.
 * Only strings allocate. Throws `INVALID_ARGUMENT` for anything that is not a colour.
 */
export function packColor(color: ColorLike): number {
  if (typeof color === 'number') {
    if ((color & 0xffffff) === color) return swapBytes((color << 8) | 0xff)
  } else if (color instanceof Color) {
    const { r, g, b, a } = color
    if (Number.isFinite(r + g + b + a)) return toByte(r) | (toByte(g) << 8) | (toByte(b) << 16) | (toByte(a) << 24)
  } else if (typeof color === 'string' && HEX_COLOR.test(color)) {
    const digits = color.length > 5 ? color.slice(1) : color.slice(1).replace(/./g, '$&$&')
    return swapBytes(parseInt(digits.padEnd(8, 'f'), 16))
  }
  throw notAColor(color)
}

/** The colour that `packColor` packed. */
export function unpackColor(packed: number): Color {
  return new Color(
    (packed & 0xff) / 255,
    ((packed >> 8) & 0xff) / 255,
    ((packed >> 16) & 0xff) / 255,
    (packed >>> 24) / 255,
  )
}

/** As `Color.from`, but it also refuses a `Color` whose channels are not finite. */
export function checkColor(color: ColorLike): Color {
  packColor(color)
  return Color.from(color)
}

function notAColor(value: unknown): EngineError {
  let shown = typeof value === 'string' ? `"${value}"` : String(value)
  if (value instanceof Color) shown = `Color(${Object.values(value).join(', ')})`
  return new EngineError(
    'INVALID_ARGUMENT',
    `${shown} is not a colour. Use a Color with finite channels, 0xRRGGBB, "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa".`,
  )
}
