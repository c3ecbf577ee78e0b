// Decodes a layer's cells. Their number is known beforehand, so a decompression bomb is stopped at that size.
import { Gunzip, Unzlib } from 'fflate'
import { Decompress } from 'fzstd'
import { show } from '../../core/checks.ts'
import { reasonOf } from '../../core/errors.ts'
import { fromBase64 } from '../../resources/assets/base64.ts'
import type { LayerData } from './schema.ts'

/** In all of a map's layers together: 64 MB of them. */
const MOST_CELLS = 4096 * 4096
/** Deflate grows at most a thousandfold, so one slice makes little. */
const SLICE_BYTES = 4096
/** The zstd decoder moves its whole window for each block, so tiny blocks in a vast window would stall it. */
const LARGEST_WINDOW = 128 * 1024 * 1024
const MOST_WINDOW_BYTES_MOVED = 32 * LARGEST_WINDOW

type Encoding = Pick<LayerData, 'encoding' | 'compression'>

function toIds(cells: readonly unknown[]): Uint32Array {
  return Uint32Array.from(cells, (cell) => {
    if (typeof cell === 'number' && cell === cell >>> 0) return cell
    throw new Error(`A cell holds ${show(cell).slice(0, 40)}, which is not a tile's id.`)
  })
}

/** Decodes the cells of one map. */
export class CellDecoder {
  #cells = 0
  #windowBytesMoved = 0

  /** Global tile ids, with their flip bits, along the rows. */
  decode(data: string | readonly unknown[], count: number, { encoding, compression }: Encoding): Uint32Array {
    if ((this.#cells += count) > MOST_CELLS) {
      throw new Error(`The map has more than the limit of ${MOST_CELLS.toLocaleString('en')} cells.`)
    }
    const requireCount = (found: number): void => {
      if (found !== count) throw new Error(`Its data has ${found > count ? 'more' : 'fewer'} than its ${count} cells.`)
    }
    if (typeof data !== 'string' || encoding === 'csv') {
      const cells =
        typeof data === 'string' ? data.split(',', count + 1).map((cell) => (cell.trim() ? Number(cell) : NaN)) : data
      requireCount(cells.length)
      return toIds(cells)
    }
    const bytes = new Uint8Array(count * 4)
    let length = 0
    this.#expand(fromBase64(data), compression, (part) => {
      if ((length += part.length) > bytes.length) requireCount(Infinity)
      bytes.set(part, length - part.length)
    })
    requireCount(length / 4)
    return new Uint32Array(bytes.buffer)
  }

  #expand(packed: Uint8Array, compression: Encoding['compression'], take: (part: Uint8Array) => void): void {
    if (compression === '') return take(packed)
    const stream = compression === 'zstd' ? this.#zstd(take) : new (compression === 'gzip' ? Gunzip : Unzlib)(take)
    try {
      for (let at = 0; at < packed.length; at += SLICE_BYTES) {
        stream.push(packed.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= packed.length)
      }
    } catch (cause) {
      throw new Error(`Its ${compression} data is broken. ${reasonOf(cause)}`, { cause })
    }
  }

  #zstd(take: (part: Uint8Array) => void): Decompress {
    const stream = new Decompress((part) => {
      // The library has no limit of its own, and tells its window's size only here. Its version is pinned for this.
      const window = (stream as unknown as { s?: { w?: Uint8Array } }).s?.w?.length ?? 0
      this.#windowBytesMoved += window
      if (window > LARGEST_WINDOW || this.#windowBytesMoved > MOST_WINDOW_BYTES_MOVED) {
        throw new Error('Its window is too large for so little data.')
      }
      take(part)
    })
    return stream
  }
}
