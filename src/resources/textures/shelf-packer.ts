import type { Vector2Like } from '../../core/math/index.ts'

/** Shelves come in multiples of this height, so that pictures of nearly one size share them. */
const SHELF_STEP = 8

/** Hands out the room on one square page, in rows. It takes nothing back. */
export class ShelfPacker {
  readonly #side: number
  /** The next free corner on the open shelf of each height. */
  readonly #shelves = new Map<number, Vector2Like>()
  /** Where the next shelf starts. */
  #bottom = 0

  /** `side` is a multiple of 8. */
  constructor(side: number) {
    this.#side = side
  }

  /** The top left corner of a free rectangle, or null if the page has no room. It is at most as wide as the page. */
  take(width: number, height: number): Vector2Like | null {
    const shelfHeight = Math.ceil(height / SHELF_STEP) * SHELF_STEP
    let corner = this.#shelves.get(shelfHeight)
    if (!corner || corner.x + width > this.#side) {
      if (this.#bottom + shelfHeight > this.#side) return null
      corner = { x: 0, y: this.#bottom }
      this.#bottom += shelfHeight
    }
    this.#shelves.set(shelfHeight, { x: corner.x + width, y: corner.y })
    return corner
  }
}
