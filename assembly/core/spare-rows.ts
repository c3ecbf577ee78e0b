import { toReal } from '../target'
import { IntList } from './collections'
import { sortBy } from './sort'

/** Fewer rows than this, freed together, are handed out last in, first out. */
const WORTH_SORTING = 32

/**
 * Rows that are free for reuse. Those that were freed together come back in rising order, so a scene that is built
 * where another stood lies in memory as the first did, and every pass over it still reads forwards.
 */
export class SpareRows {
  private readonly rows: IntList = new IntList()
  /** How many have been put back since one was taken. */
  private returned: i32 = 0

  /** Returns 0 if there is none. */
  take(): i32 {
    const rows = this.rows
    if (this.returned >= WORTH_SORTING) sortBy(rows, rows.length - this.returned, (row: i32): f64 => toReal(-row))
    this.returned = 0
    return rows.length > 0 ? rows.pop() : 0
  }

  putBack(row: i32): void {
    this.rows.push(row)
    this.returned++
  }
}
