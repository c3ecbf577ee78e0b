/** An array that grows, and that the GPU gets again only after an `edit`. */
export class GrowingArray<T extends Float64Array | Float32Array | Int32Array | Uint32Array> {
  array: T
  version = 0
  /** The texels in a row, when it is a data texture. */
  readonly width: number
  readonly #type: new (length: number) => T
  readonly #words: number

  constructor(type: new (length: number) => T, words: number) {
    this.array = new type(0)
    this.width = words / 4
    this.#type = type
    this.#words = words
  }

  /** The array, with at least this many rows. All of it is sent, so it keeps little room to spare. */
  edit(rows: number): T {
    this.version++
    if (rows * this.#words > this.array.length) {
      const old = this.array
      this.array = new this.#type((rows + (rows >> 2)) * this.#words)
      this.array.set(old)
    }
    return this.array
  }
}
