// What is in a box, piece by piece. A tile map is opened here: each solid cell gives its tile's pieces at its own place.
import { IntList } from '../../core/collections'
import { lowBits, toReal } from '../../target'
import { EPSILON, FILLS_CELL, LATTICE_CELLS, LATTICE_PITCH, LATTICE_REACH, LATTICE_SHIFTS, MAP_EXTENT } from './abi'
import { areNear, measure } from './geometry'
import { Collider, Piece, pieceOf } from './records'
import { CHUNK_COLUMN, CHUNK_MASK, CHUNK_ROW, CHUNK_SHIFT, SolidCells } from './solid-cells'

/** A piece at one place. */
export class Obstacle {
  piece: Piece
  // Its origin.
  x: f64 = 0.0
  y: f64 = 0.0
  // Its cell, if it is a tile's.
  column: i32 = 0
  row: i32 = 0

  constructor(piece: Piece) {
    this.piece = piece
  }

  copy(other: Obstacle): void {
    this.piece = other.piece
    this.x = other.x
    this.y = other.y
    this.column = other.column
    this.row = other.row
  }

  /** Settles a tie the same way in every run, which the order of a search does not. */
  precedes(other: Obstacle): bool {
    if (this.piece !== other.piece) return this.piece.serial < other.piece.serial
    return this.row !== other.row ? this.row < other.row : this.column < other.column
  }
}

export class Obstacles {
  readonly items: Obstacle[] = []
  length: i32 = 0
  // The cells of the map that is being opened, and the chunks among them.
  private firstColumn: i32 = 0
  private firstRow: i32 = 0
  private lastColumn: i32 = 0
  private lastRow: i32 = 0
  private readonly chunks: IntList = new IntList()

  /** Adds a piece that a search of this box has found, or for a map the cells that may reach into the box. */
  add(piece: Piece, x: f64, y: f64, halfWidth: f64, halfHeight: f64): void {
    const collider = piece.collider
    if (!(piece.flags & MAP_EXTENT)) {
      this.push(piece, collider.x, collider.y)
      return
    }
    this.findChunks(collider, x, y, halfWidth, halfHeight)
    for (let i = 0; i < this.chunks.length; i++) this.addCells(collider, this.chunks.data[i])
  }

  /** Whether a piece with this origin is nearer than `limit` to one that a search has found. It leaves the list as it was. */
  isWithin(piece: Piece, x: f64, y: f64, other: Piece, limit: f64): bool {
    const collider = other.collider
    if (!(other.flags & MAP_EXTENT)) return measure(piece, other, x - collider.x, y - collider.y) < limit
    const start = this.length
    let isFound = false
    this.findChunks(collider, x + piece.centerX, y + piece.centerY, piece.halfWidth, piece.halfHeight)
    for (let i = 0; i < this.chunks.length && !isFound; i++) {
      this.addCells(collider, this.chunks.data[i])
      for (let j = start; j < this.length && !isFound; j++) {
        const cell = this.items[j]
        if (!areNear(piece, cell.piece, x - cell.x, y - cell.y, EPSILON, EPSILON)) continue
        isFound = measure(piece, cell.piece, x - cell.x, y - cell.y) < limit
      }
      this.length = start
    }
    return isFound
  }

  private push(piece: Piece, x: f64, y: f64): Obstacle {
    if (this.length === this.items.length) this.items.push(new Obstacle(piece))
    const obstacle = this.items[this.length++]
    obstacle.piece = piece
    obstacle.x = x
    obstacle.y = y
    return obstacle
  }

  private findChunks(map: Collider, globalX: f64, globalY: f64, halfWidth: f64, halfHeight: f64): void {
    const tiles = map.tiles!
    const lattice = tiles.lattice
    const factor = 1.0 / (map.a * map.d - map.b * map.c)
    const x = (map.d * (globalX - map.x) - map.c * (globalY - map.y)) * factor
    const y = (map.a * (globalY - map.y) - map.b * (globalX - map.x)) * factor
    const reachX = (Math.abs(map.d) * halfWidth + Math.abs(map.c) * halfHeight) * Math.abs(factor) + EPSILON
    const reachY = (Math.abs(map.b) * halfWidth + Math.abs(map.a) * halfHeight) * Math.abs(factor) + EPSILON
    const left = Math.ceil((x - reachX - lattice[LATTICE_REACH + 2]) * tiles.columnsPerPixel)
    const top = Math.ceil((y - reachY - lattice[LATTICE_REACH + 3]) * tiles.rowsPerPixel)
    const right = Math.floor((x + reachX - lattice[LATTICE_REACH]) * tiles.columnsPerPixel)
    const bottom = Math.floor((y + reachY - lattice[LATTICE_REACH + 1]) * tiles.rowsPerPixel)
    this.chunks.length = 0
    if (left > lattice[LATTICE_CELLS + 2] || top > lattice[LATTICE_CELLS + 3]) return
    if (right < lattice[LATTICE_CELLS] || bottom < lattice[LATTICE_CELLS + 1]) return
    this.firstColumn = lowBits(left > lattice[LATTICE_CELLS] ? left : lattice[LATTICE_CELLS])
    this.firstRow = lowBits(top > lattice[LATTICE_CELLS + 1] ? top : lattice[LATTICE_CELLS + 1])
    this.lastColumn = lowBits(right < lattice[LATTICE_CELLS + 2] ? right : lattice[LATTICE_CELLS + 2])
    this.lastRow = lowBits(bottom < lattice[LATTICE_CELLS + 3] ? bottom : lattice[LATTICE_CELLS + 3])
    this.listChunks(tiles)
  }

  private listChunks(tiles: SolidCells): void {
    const columns = (this.lastColumn >> CHUNK_SHIFT) - (this.firstColumn >> CHUNK_SHIFT) + 1
    const rows = (this.lastRow >> CHUNK_SHIFT) - (this.firstRow >> CHUNK_SHIFT) + 1
    if (toReal(columns) * toReal(rows) > toReal(tiles.buckets.length)) {
      for (let i = 0; i < tiles.buckets.length; i++) {
        for (let chunk = tiles.buckets[i]; chunk !== 0; chunk = tiles.nextInBucket(chunk)) this.chunks.push(chunk)
      }
      return
    }
    for (let row = this.firstRow & ~CHUNK_MASK; row <= this.lastRow; row += CHUNK_MASK + 1) {
      for (let column = this.firstColumn & ~CHUNK_MASK; column <= this.lastColumn; column += CHUNK_MASK + 1) {
        const chunk = tiles.chunkAt(column, row)
        if (chunk !== 0) this.chunks.push(chunk)
      }
    }
  }

  private addCells(map: Collider, chunk: i32): void {
    const tiles = map.tiles!
    const lattice = tiles.lattice
    const left = tiles.words[chunk + CHUNK_COLUMN]
    const top = tiles.words[chunk + CHUNK_ROW]
    const lastColumn = this.lastColumn < left + CHUNK_MASK ? this.lastColumn : left + CHUNK_MASK
    const lastRow = this.lastRow < top + CHUNK_MASK ? this.lastRow : top + CHUNK_MASK
    for (let row = this.firstRow > top ? this.firstRow : top; row <= lastRow; row++) {
      for (let column = this.firstColumn > left ? this.firstColumn : left; column <= lastColumn; column++) {
        const first = tiles.cellIn(chunk, column, row)
        if (first === 0) continue
        const x = toReal(column) * lattice[LATTICE_PITCH] + lattice[LATTICE_SHIFTS + (row & 1)]
        const y = toReal(row) * lattice[LATTICE_PITCH + 1]
        for (let piece: Piece | null = pieceOf(first); piece !== null; piece = piece.nextInTile) {
          const obstacle = this.push(piece, map.a * x + map.c * y + map.x, map.b * x + map.d * y + map.y)
          obstacle.column = column
          obstacle.row = row
        }
      }
    }
  }
}

/** What the running query or move is looking at. */
export const obstacles = new Obstacles()

/** The pieces of a concave shape are one solid, and so are a map's tiles. */
export function areOneSolid(a: Piece, b: Piece): bool {
  return a.collider === b.collider && a.shapeSlot === b.shapeSlot
}

/** Whether a map's cell is solid all over. */
export function isFull(map: Collider, column: i32, row: i32): bool {
  const tiles = map.tiles!
  const chunk = tiles.chunkAt(column, row)
  const first = chunk === 0 ? 0 : tiles.cellIn(chunk, column, row)
  return first !== 0 && (pieceOf(first).flags & FILLS_CELL) !== 0
}

/** Whether a full cell has another on the side that a normal leans to. That one is then at least as near. */
export function isSeam(obstacle: Obstacle, normalX: f64, normalY: f64): bool {
  if (!(obstacle.piece.flags & FILLS_CELL)) return false
  const map = obstacle.piece.collider
  const x = normalX * map.a + normalY * map.b
  const y = normalX * map.c + normalY * map.d
  if (Math.abs(x) > EPSILON && isFull(map, obstacle.column + (x > 0.0 ? 1 : -1), obstacle.row)) return true
  return Math.abs(y) > EPSILON && isFull(map, obstacle.column, obstacle.row + (y > 0.0 ? 1 : -1))
}
