// Parcels out the columns that hold animations. It lives here, and not in the kernel, so that it tree-shakes.
import { FIRST_ADDRESS } from '../../generated/animation/keyframes/abi.ts'
import { keyframesKernel } from '../../generated/animation/keyframes/part.ts'
import { viewOf } from './kernel.ts'
import { views } from './views.ts'

/** An arena that falls empty keeps up to this many words, so that one short animation after another moves nothing. */
const WORDS_KEPT = 4096

/** Four sizes to each doubling. With powers of two alone, the hot starts of ranges would compete for the same cache sets. */
function roundedSize(length: number): number {
  const step = 1 << Math.max(1, 29 - Math.clz32(Math.max(1, length - 1)))
  return Math.max(1, Math.ceil(length / step)) * step
}

/** Ranges of one kernel column. */
class Arena<Words extends Float64Array | Float32Array | Int32Array> {
  /** The number of words in ranges that have been taken and not released. */
  used = 0
  #capacity = 0
  #nextFresh = FIRST_ADDRESS
  readonly #spare = new Map<number, number[]>()
  #words!: Words
  /** It is replaced whenever views on wasm memory are. */
  #witness: Int32Array | null = null
  readonly #open: (capacity: number) => Words

  constructor(open: (capacity: number) => Words) {
    this.#open = open
  }

  /** Like `views`, it lasts only until the next kernel call, script or `take`. */
  get words(): Words {
    if (this.#witness !== views.flags) this.#resize(this.#capacity)
    return this.#words
  }

  /** The address of a range with any contents. */
  take(length: number): number {
    const size = roundedSize(length)
    this.used += size
    const reused = this.#spare.get(size)?.pop()
    if (reused) return reused
    const address = this.#nextFresh
    this.#nextFresh += size
    if (this.#nextFresh > this.#capacity) this.#resize(Math.max(WORDS_KEPT, this.#nextFresh + (address >> 1)))
    return address
  }

  store(contents: ArrayLike<number>): number {
    const address = this.take(contents.length)
    this.words.set(contents, address)
    return address
  }

  /** Replaces a range by one of another length, with the same contents. A length of 0 stands for no range. */
  move(address: number, length: number, newLength: number): number {
    const moved = newLength > 0 ? this.take(newLength) : 0
    this.words.copyWithin(moved, address, address + Math.min(length, newLength))
    if (length > 0) this.release(address, length)
    return moved
  }

  release(address: number, length: number): void {
    const size = roundedSize(length)
    if (!this.#spare.get(size)?.push(address)) this.#spare.set(size, [address])
    this.used -= size
    if (this.used > 0 || this.#capacity <= WORDS_KEPT) return
    this.#spare.clear()
    this.#nextFresh = FIRST_ADDRESS
    this.#resize(WORDS_KEPT)
  }

  #resize(capacity: number): void {
    this.#capacity = capacity
    this.#words = this.#open(capacity)
    this.#witness = views.flags
  }
}

export const reals = /* @__PURE__ */ new Arena<Float64Array>((length) =>
  viewOf(Float64Array, keyframesKernel().realArena(length)),
)
export const floats = /* @__PURE__ */ new Arena<Float32Array>((length) =>
  viewOf(Float32Array, keyframesKernel().floatArena(length)),
)
export const ints = /* @__PURE__ */ new Arena<Int32Array>((length) =>
  viewOf(Int32Array, keyframesKernel().intArena(length)),
)
