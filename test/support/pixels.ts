/** Red, green, blue and alpha, each from 0 to 255. */
export type Rgba = [number, number, number, number]

/** A picture to make assertions on, in the page or in Node. */
export class Pixels {
  constructor(
    readonly width: number,
    readonly height: number,
    readonly data: Uint8Array | Uint8ClampedArray,
  ) {}

  /** The colour of the pixel that holds the point. */
  at(x: number, y: number): Rgba {
    if (!(x >= 0 && x < this.width && y >= 0 && y < this.height)) {
      throw new RangeError(`(${x}, ${y}) is outside the ${this.width} x ${this.height} picture.`)
    }
    const offset = (Math.floor(y) * this.width + Math.floor(x)) * 4
    return Array.from(this.data.subarray(offset, offset + 4)) as Rgba
  }

  /** How many pixels have this colour, within `tolerance` on every channel given. */
  count(color: readonly number[], tolerance = 0): number {
    return this.#countWhere((offset) => color.every((value, i) => Math.abs(this.data[offset + i] - value) <= tolerance))
  }

  /** How many pixels differ from those of a picture of the same size, by more than `tolerance` on any channel. */
  countDifferences(other: Pixels, tolerance = 0): number {
    if (other.width !== this.width || other.height !== this.height) throw new RangeError('The sizes differ.')
    const differs = (index: number) => Math.abs(this.data[index] - other.data[index]) > tolerance
    return this.#countWhere((offset) => [0, 1, 2, 3].some((i) => differs(offset + i)))
  }

  #countWhere(matches: (offset: number) => boolean): number {
    let count = 0
    for (let offset = 0; offset < this.data.length; offset += 4) if (matches(offset)) count++
    return count
  }
}
