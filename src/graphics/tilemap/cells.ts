// A layer's cells, by place (see grid.ts), in square chunks that exist only where there are tiles.

export const CHUNK_SHIFT = 4
export const CHUNK_SIDE: number = 1 << CHUNK_SHIFT
export const CHUNK_MASK: number = CHUNK_SIDE - 1
/** The furthest cell from 0. Its place fits 31 bits in every layout, and its chunk's key a double. */
export const FURTHEST_CELL = 100_000_000
const KEY_STRIDE = 0x4000000

/** A layer's `Cells`, for what follows its edits from outside. Another tile set brings another. */
export const CELL_STORE: unique symbol = Symbol('cellStore')

export interface Chunk {
  readonly key: number
  /** The place of its first cell. */
  readonly column: number
  readonly row: number
  /** Along the rows. 0 is an empty cell; oriented-tiles.ts describes the rest. */
  readonly codes: Uint32Array
  used: number
  /** The `version` of its `Cells` after its last edit. */
  version: number
}

const keyOf = (column: number, row: number): number => (row >> CHUNK_SHIFT) * KEY_STRIDE + (column >> CHUNK_SHIFT)
const indexOf = (column: number, row: number): number => ((row & CHUNK_MASK) << CHUNK_SHIFT) | (column & CHUNK_MASK)

export class Cells {
  readonly chunks = new Map<number, Chunk>()
  /** Every code that a cell has ever held. */
  readonly palette = new Set<number>()
  /** Rises with each edit. */
  version = 0
  /** Hears of each edited chunk, which has been dropped if it is empty. */
  onEdit: ((chunk: Chunk) => void) | null = null
  /** Most edits are next to the one before. */
  #recent: Chunk | undefined
  #recentCode = 0

  get(column: number, row: number): number {
    return this.#find(column, row)?.codes[indexOf(column, row)] ?? 0
  }

  set(column: number, row: number, code: number): void {
    const chunk = this.#find(column, row) ?? (code === 0 ? undefined : this.#create(column, row))
    const index = indexOf(column, row)
    if (!chunk || chunk.codes[index] === code) return
    chunk.used += Number(code !== 0) - Number(chunk.codes[index] !== 0)
    chunk.codes[index] = code
    if (code !== 0 && code !== this.#recentCode) this.palette.add((this.#recentCode = code))
    this.#noteEdit(chunk)
  }

  clear(): void {
    for (const chunk of this.chunks.values()) {
      chunk.used = 0
      this.#noteEdit(chunk)
    }
  }

  /** Visits the filled places, in no particular order. */
  forEach(visit: (column: number, row: number, code: number) => void): void {
    for (const { column, row, codes } of this.chunks.values()) {
      for (let i = 0; i < codes.length; i++) {
        if (codes[i] !== 0) visit(column + (i & CHUNK_MASK), row + (i >> CHUNK_SHIFT), codes[i])
      }
    }
  }

  /** The chunks from one place to another, both of which are the first of a chunk. */
  within(left: number, top: number, right: number, bottom: number): Chunk[] {
    const area = ((right - left) / CHUNK_SIDE + 1) * ((bottom - top) / CHUNK_SIDE + 1)
    const isInside = ({ column, row }: Chunk): boolean =>
      column >= left && column <= right && row >= top && row <= bottom
    if (area >= this.chunks.size) return [...this.chunks.values()].filter(isInside)
    const found: Chunk[] = []
    for (let row = top; row <= bottom; row += CHUNK_SIDE) {
      for (let column = left; column <= right; column += CHUNK_SIDE) {
        const chunk = this.chunks.get(keyOf(column, row))
        if (chunk && isInside(chunk)) found.push(chunk)
      }
    }
    return found
  }

  #find(column: number, row: number): Chunk | undefined {
    const recent = this.#recent
    if (recent?.column === (column & ~CHUNK_MASK) && recent.row === (row & ~CHUNK_MASK)) return recent
    return (this.#recent = this.chunks.get(keyOf(column, row)))
  }

  #create(column: number, row: number): Chunk {
    const key = keyOf(column, row)
    const codes = new Uint32Array(CHUNK_SIDE * CHUNK_SIDE)
    const chunk = { key, column: column & ~CHUNK_MASK, row: row & ~CHUNK_MASK, codes, used: 0, version: 0 }
    this.chunks.set(key, chunk)
    return (this.#recent = chunk)
  }

  #noteEdit(chunk: Chunk): void {
    chunk.version = ++this.version
    if (chunk.used === 0) {
      this.chunks.delete(chunk.key)
      this.#recent = undefined
    }
    this.onEdit?.(chunk)
  }
}
