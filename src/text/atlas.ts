import { TexturePage } from '../canvas/texture-page.ts'
import type { Surface, TextBackend } from './backend.ts'

/** A page is uploaded whole when it gains a glyph, so it is modest: one megabyte. */
const PAGE_SIDE = 512
export const PAGE_TEXELS = PAGE_SIDE * PAGE_SIDE
/** Shelves come in multiples of this height, so that glyphs of nearly one size share them. */
const SHELF_STEP = 8

/** A place on a page, and the surface through which to draw there. */
export interface Cell {
  readonly page: TexturePage
  readonly surface: Surface
  readonly x: number
  readonly y: number
}

/** Pages that are filled shelf by shelf, and only ever emptied all together. */
export class Atlas {
  /** The area of all pages. */
  texels = 0
  readonly #backend: TextBackend
  readonly #pages: TexturePage[] = []
  /** The next free cell of the open shelf of each height. */
  readonly #shelves = new Map<number, Cell>()
  /** Where the next shelf starts. */
  #floor: Cell | null = null

  constructor(backend: TextBackend) {
    this.#backend = backend
  }

  /** A blank cell of this size, on a page that will be uploaded again. */
  take(width: number, height: number): Cell {
    if (width > PAGE_SIDE || height > PAGE_SIDE) return this.#addPage(width, height)
    const shelfHeight = Math.ceil(height / SHELF_STEP) * SHELF_STEP
    let cell = this.#shelves.get(shelfHeight)
    if (!cell || cell.x + width > PAGE_SIDE) cell = this.#addShelf(shelfHeight)
    this.#shelves.set(shelfHeight, { ...cell, x: cell.x + width })
    cell.page.noteChange()
    return cell
  }

  clear(): void {
    for (const page of this.#pages.splice(0)) page.evict()
    this.#shelves.clear()
    this.#floor = null
    this.texels = 0
  }

  #addShelf(height: number): Cell {
    const floor = this.#floor
    const start = floor && floor.y + height <= PAGE_SIDE ? floor : this.#addPage(PAGE_SIDE, PAGE_SIDE)
    this.#floor = { ...start, y: start.y + height }
    return start
  }

  #addPage(width: number, height: number): Cell {
    const surface = this.#backend.createSurface(width, height)
    const page = new TexturePage(surface.canvas)
    this.#pages.push(page)
    this.texels += width * height
    return { page, surface, x: 0, y: 0 }
  }
}
