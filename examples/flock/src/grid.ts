/** Points sorted into square cells, row by row, so that the cells side by side hold one stretch of `order`. */
export class Grid {
  columns = 0
  rows = 0
  /** The points' numbers, cell after cell. */
  order = new Int32Array(0)
  /** Where each cell begins in `order`, and lastly its length. */
  starts = new Int32Array(0)
  readonly #cellSize: number

  constructor(cellSize: number) {
    this.#cellSize = cellSize
  }

  /** Points outside the area count as being in the nearest cell. */
  fill(xs: Float64Array, ys: Float64Array, width: number, height: number): void {
    this.columns = Math.ceil(width / this.#cellSize)
    this.rows = Math.ceil(height / this.#cellSize)
    const cells = this.columns * this.rows
    if (this.starts.length !== cells + 1) this.starts = new Int32Array(cells + 1)
    if (this.order.length !== xs.length) this.order = new Int32Array(xs.length)

    const { starts, order } = this
    const cellOf = (i: number): number => this.rowOf(ys[i]) * this.columns + this.columnOf(xs[i])
    starts.fill(0)
    for (let i = 0; i < xs.length; i++) starts[cellOf(i)]++
    for (let cell = 1; cell <= cells; cell++) starts[cell] += starts[cell - 1]
    for (let i = xs.length - 1; i >= 0; i--) order[--starts[cellOf(i)]] = i
  }

  columnOf(x: number): number {
    return Math.max(0, Math.min(this.columns - 1, Math.floor(x / this.#cellSize)))
  }

  rowOf(y: number): number {
    return Math.max(0, Math.min(this.rows - 1, Math.floor(y / this.#cellSize)))
  }
}
