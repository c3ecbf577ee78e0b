import type { Bounds } from './geometry.ts'

const FINEST_CELL = 32
const CELL_MASK = 0x7fff

export interface Filed<T> extends Bounds {
  /** The list that holds the item, or null. */
  cell: Cell<T> | null
  indexInCell: number
}

export interface Cell<T> {
  readonly level: Level<T>
  readonly key: number
  readonly items: T[]
}

interface Level<T> {
  readonly size: number
  readonly cells: Map<number, Cell<T>>
}

// Distant cells may share a key, which only adds candidates.
const keyOf = (column: number, row: number): number => ((column & CELL_MASK) << 15) | (row & CELL_MASK)

function collect<T extends Bounds>(items: readonly T[], bounds: Bounds, found: T[]): void {
  const { left, top, right, bottom } = bounds
  for (const item of items) {
    if (item.left <= right && item.right >= left && item.top <= bottom && item.bottom >= top) found.push(item)
  }
}

/** A broad phase. An item is filed once, by its top left corner, in the finest of several grids whose cells it fits. */
export class Grid<T extends Filed<T>> {
  readonly #levels: Level<T>[] = []
  count = 0

  /** Adds an item, or follows a change of its bounds. */
  file(item: T): void {
    const level = this.#levelFor(Math.max(item.right - item.left, item.bottom - item.top))
    const key = keyOf(Math.floor(item.left / level.size), Math.floor(item.top / level.size))
    if (item.cell?.level === level && item.cell.key === key) return
    this.remove(item)
    let cell = level.cells.get(key)
    if (!cell) level.cells.set(key, (cell = { level, key, items: [] }))
    item.cell = cell
    item.indexInCell = cell.items.push(item) - 1
    this.count++
  }

  remove(item: T): void {
    const { cell, indexInCell } = item
    if (!cell) return
    const last = cell.items.pop()!
    if (last !== item) (cell.items[indexInCell] = last).indexInCell = indexInCell
    if (cell.items.length === 0) cell.level.cells.delete(cell.key)
    item.cell = null
    this.count--
  }

  /** Appends the items whose bounds meet these. */
  find(bounds: Bounds, found: T[]): T[] {
    for (const { size, cells } of this.#levels) {
      if (cells.size === 0) continue
      const left = Math.floor(bounds.left / size) - 1
      const top = Math.floor(bounds.top / size) - 1
      const columns = Math.floor(bounds.right / size) - left + 1
      const rows = Math.floor(bounds.bottom / size) - top + 1
      if (!(columns * rows <= Math.min(cells.size, CELL_MASK))) {
        for (const cell of cells.values()) collect(cell.items, bounds, found)
        continue
      }
      for (let i = 0; i < columns * rows; i++) {
        const cell = cells.get(keyOf(left + (i % columns), top + Math.floor(i / columns)))
        if (cell) collect(cell.items, bounds, found)
      }
    }
    return found
  }

  #levelFor(extent: number): Level<T> {
    for (let i = 0, size = FINEST_CELL; ; i++, size *= 4) {
      const level = (this.#levels[i] ??= { size, cells: new Map() })
      if (!(extent > size)) return level
    }
  }
}
