import { checkInteger } from '../checks.ts'
import { applyOptions, type Options } from '../scene/options.ts'
import { AXES, type Axis, type Pair } from './axes.ts'
import { Container, separationOf } from './container.ts'
import type { LayoutBox } from './layout-box.ts'
import { ARRANGE, BOX, MEASURE } from './symbols.ts'
import { shareEqually, startsOf, totalLength, type Track } from './tracks.ts'

const MOST_COLUMNS = 1024

/** Puts its children in rows of `columns`. A column or row expands if any control in it does. */
export class GridContainer extends Container {
  #columns = 1

  constructor(options?: Options<GridContainer>) {
    super()
    applyOptions<GridContainer>(this, options)
  }

  /** From 1 to 1024. Default 1. */
  get columns(): number {
    return this.#columns
  }
  set columns(columns: number) {
    this.#columns = checkInteger('columns', columns, 1, MOST_COLUMNS)
    this[BOX].remeasure()
  }

  override [MEASURE](): Pair {
    const { items } = this[BOX]
    return AXES.map((axis) => totalLength(this.#tracks(items, axis), separationOf(this[BOX], axis))) as Pair
  }

  override [ARRANGE](): void {
    const { items, size } = this[BOX]
    const [columns, rows] = AXES.map((axis) => {
      const tracks = this.#tracks(items, axis)
      const separation = separationOf(this[BOX], axis)
      const room = size[axis] - separation * (tracks.length - 1)
      // Empty columns keep a share, so that a short first row is not stretched over the whole width.
      while (axis === 0 && tracks.length < this.#columns) tracks.push({ minimum: 0, weight: 1 })
      const lengths = shareEqually(tracks, room)
      return { lengths, starts: startsOf(lengths, separation) }
    })
    items.forEach((item, index) => {
      const [column, row] = [this.#trackOf(index, 0), this.#trackOf(index, 1)]
      item.fit([columns.starts[column], rows.starts[row]], [columns.lengths[column], rows.lengths[row]])
    })
  }

  #trackOf(index: number, axis: Axis): number {
    return axis ? Math.floor(index / this.#columns) : index % this.#columns
  }

  #tracks(items: LayoutBox[], axis: Axis): Track[] {
    const tracks: Track[] = []
    items.forEach((item, index) => {
      const at = this.#trackOf(index, axis)
      const { minimum, weight } = tracks[at] ?? { minimum: 0, weight: 0 }
      tracks[at] = { minimum: Math.max(minimum, item.minimum[axis]), weight: item.expand[axis] ? 1 : weight }
    })
    return tracks
  }
}
