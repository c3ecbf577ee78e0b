// Every layout is one lattice, on which u counts steps to the right and v steps down. Square cells take every point of
// it, and the other shapes every second point, as the black squares of a chessboard do.
import { checkChoice, checkNumber, checkPositive } from '../../core/checks.ts'
import { Vector2, type Vector2Like } from '../../core/math/index.ts'

const SHAPES = ['square', 'isometric', 'hexagonal'] as const
const LAYOUTS = ['stacked', 'stackedOffset', 'stairsRight', 'stairsDown', 'diamondRight', 'diamondDown'] as const
const AXES = ['horizontal', 'vertical'] as const

/** The outline of a cell. */
export type TileShape = (typeof SHAPES)[number]
/** How isometric and hexagonal cells are numbered. `'stacked'` shifts odd lines, and `'stackedOffset'` even ones. */
export type TileLayout = (typeof LAYOUTS)[number]
/** Whether every second row is shifted right (`'horizontal'`), or every second column down (`'vertical'`). */
export type TileOffsetAxis = (typeof AXES)[number]

/** The size and arrangement of cells. */
export interface GridOptions {
  /** The size of a cell's bounding box, in pixels. A number gives both sides. */
  tileSize: number | Vector2Like
  /** Default `'square'`. */
  shape?: TileShape
  /** Default: `'diamondDown'` for isometric cells, and `'stacked'` for hexagons. Square cells ignore it. */
  layout?: TileLayout
  /** Default `'horizontal'`, which gives hexagons a pointed top. Square cells ignore it. */
  offsetAxis?: TileOffsetAxis
  /** The length of the two sides of a hexagon that run along an axis, in pixels. Default: half the cell. */
  hexSideLength?: number
}

/** A point to write a result in, which spares loops over cells an allocation. */
export interface Point {
  x: number
  y: number
}

/** u and v from a cell's x and y, as the rows of a matrix. */
const MATRICES = {
  stairsRight: [2, 1, 0, 1],
  stairsDown: [1, 0, 1, 2],
  diamondRight: [1, 1, -1, 1],
  diamondDown: [1, -1, 1, 1],
} as const

export function toVector(what: string, value: number | Vector2Like, check = checkNumber): Vector2 {
  const { x, y } = typeof value === 'object' && value !== null ? value : { x: value, y: value }
  return new Vector2(check(what, x), check(what, y))
}

/** Converts between cells, pixels and places. A place is a column and a row as they lie on the screen. */
export class TileGrid {
  readonly size: Vector2
  readonly shape: TileShape
  readonly layout: TileLayout
  readonly offsetAxis: TileOffsetAxis
  /** From one column's centre to the next one's, and from one row's to the next one's. */
  readonly pitch: Vector2
  readonly #side: number
  readonly #isVertical: boolean
  readonly #matrix: readonly number[] | null
  /** The parity of u + v at a cell. */
  readonly #parity: number

  constructor({ tileSize, shape = 'square', layout, offsetAxis = 'horizontal', hexSideLength }: GridOptions) {
    const { x: width, y: height } = (this.size = toVector('tileSize', tileSize, checkPositive))
    this.shape = checkChoice('shape', shape, SHAPES)
    this.layout = checkChoice('layout', layout ?? (shape === 'isometric' ? 'diamondDown' : 'stacked'), LAYOUTS)
    this.offsetAxis = checkChoice('offsetAxis', offsetAxis, AXES)
    this.#isVertical = offsetAxis === 'vertical'
    const length = this.#isVertical ? width : height
    this.#side = shape === 'hexagonal' ? checkNumber('hexSideLength', hexSideLength ?? length / 2, 0, length) : 0
    this.#matrix = this.layout === 'stacked' || this.layout === 'stackedOffset' ? null : MATRICES[this.layout]
    this.#parity = Number(this.layout === 'stackedOffset')
    if (shape === 'square') this.pitch = this.size
    else if (this.#isVertical) this.pitch = new Vector2(width + this.#side, height / 2)
    else this.pitch = new Vector2(width, (height + this.#side) / 2)
  }

  placeOf(x: number, y: number, place: Point): Point {
    const matrix = this.#matrix
    if (this.shape === 'square') return assign(place, x, y)
    if (matrix) return assign(place, (matrix[0] * x + matrix[1] * y) >> 1, matrix[2] * x + matrix[3] * y)
    return this.#isVertical ? assign(place, x >> 1, 2 * y + ((x + this.#parity) & 1)) : assign(place, x, y)
  }

  cellOf(column: number, row: number): Vector2 {
    if (this.shape === 'square') return new Vector2(column, row)
    const u = this.#u(column, row)
    if (!this.#matrix) return this.#isVertical ? new Vector2(u, row >> 1) : new Vector2(column, row)
    const [a, b, c, d] = this.#matrix
    return new Vector2((d * u - b * row) >> 1, (a * row - c * u) >> 1)
  }

  centerX(column: number, row: number): number {
    return (this.shape === 'square' ? column : this.#u(column, row) / 2) * this.pitch.x + this.size.x / 2
  }

  centerY(row: number): number {
    return row * this.pitch.y + this.size.y / 2
  }

  /** The cell that holds a point. */
  cellAt(x: number, y: number): Vector2 {
    const column = Math.floor(x / this.pitch.x)
    const row = Math.floor(y / this.pitch.y)
    if (this.shape === 'square') return new Vector2(column + 0, row + 0)
    let best = [column, row]
    let least = Infinity
    for (let r = row; r >= row - 1; r--) {
      for (let c = column; c >= column - 1; c--) {
        const scale = this.#scaleToReach(x - this.centerX(c, r), y - this.centerY(r))
        if (scale < least) [least, best] = [scale, [c + 0, r + 0]]
      }
    }
    return this.cellOf(best[0], best[1])
  }

  /** The cells that share a side with the one at a place, clockwise. */
  neighborsOf(column: number, row: number): Vector2[] {
    if (this.shape === 'square') return [1, 0, -1, 0].map((x, i) => new Vector2(column + x, row + [0, 1, 0, -1][i]))
    const steps = this.#isVertical
      ? [1, 1, 0, 2, -1, 1, -1, -1, 0, -2, 1, -1]
      : [2, 0, 1, 1, -1, 1, -2, 0, -1, -1, 1, -1]
    const cells: Vector2[] = []
    for (let i = 0; i < steps.length; i += 2) {
      if (this.#side === 0 && steps[i] * steps[i + 1] === 0) continue
      cells.push(this.cellOf((this.#u(column, row) + steps[i]) >> 1, row + steps[i + 1]))
    }
    return cells
  }

  /** A cell's corners around its centre, as x, y pairs. */
  outline(): number[] {
    const { x, y } = this.size.div(2)
    const side = this.#side / 2
    if (this.shape === 'square') return [-x, -y, x, -y, x, y, -x, y]
    if (side === 0) return [0, -y, x, 0, 0, y, -x, 0]
    return this.#isVertical
      ? [-side, -y, side, -y, x, 0, side, y, -side, y, -x, 0]
      : [0, -y, x, -side, x, side, 0, y, -x, side, -x, -side]
  }

  #u(column: number, row: number): number {
    return 2 * column + ((row + this.#parity) & 1)
  }

  /** By how much a cell must be scaled for its outline to pass through a point, given from its centre. */
  #scaleToReach(x: number, y: number): number {
    const { x: width, y: height } = this.size
    const [along, across] = this.#isVertical ? [y / height, x / width] : [x / width, y / height]
    const slant = 1 - this.#side / (this.#isVertical ? width : height)
    return 2 * Math.max(Math.abs(along), Math.abs(across) + Math.abs(along) * slant)
  }
}

function assign(point: Point, x: number, y: number): Point {
  point.x = x
  point.y = y
  return point
}
