import type { Face } from './face.ts'
import type { Stamps } from './stamp.ts'

export const SOURCE: unique symbol = Symbol('source')

/** The glyphs of a bitmap font. */
export interface BitmapGlyphs extends Stamps {
  readonly face: Face
  /** Texels to the em. */
  readonly size: number
}

/** A loaded font: the value of `webFont()` or `bitmapFont()`. */
export class Font {
  /** A CSS family name, or pictures. */
  readonly [SOURCE]: string | BitmapGlyphs

  /** Use `webFont()` or `bitmapFont()`. */
  constructor(source: string | BitmapGlyphs) {
    this[SOURCE] = source
  }
}
