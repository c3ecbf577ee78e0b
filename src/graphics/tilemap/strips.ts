// The hidden branch under a layer: a row for each height and z, top to bottom, and in each row a strip of quads for
// each chunk, left to right. So tiles that overlap draw in reading order whatever chunks they are in.
import { kernel, markDirty, RESTYLED, views } from '../../core/kernel/index.ts'
import type { NodeRecord } from '../../core/scene/nodes/record.ts'
import { ON_REDRAW, RECORD, SLOT } from '../../core/scene/nodes/symbols.ts'
import { dropChildSnapshot } from '../../core/scene/tree/child-snapshot.ts'
import { HiddenNode } from './hidden-nodes.ts'

/** Lifts a row by more than the kernel's step of sorting, so that an actor at the same height is in front. */
const TIE_BREAK = 1 / 512

export class Row extends HiddenNode {
  key = ''
}

export class Strip extends HiddenNode {
  row!: Row
}

/** The top of the branch. It is the layer's last child in the kernel, which leaves the others their indices. */
export class Strips extends HiddenNode {
  isLinked = false
  readonly #layer: NodeRecord
  readonly #rows = new Map<string, Row>()
  readonly #onRedraw: () => void

  constructor(layer: NodeRecord, onRedraw: () => void) {
    super(layer)
    this.#layer = layer
    this.#onRedraw = onRedraw
    this.showBehindParent = true
  }

  setLinked(isLinked: boolean): void {
    if (isLinked === this.isLinked) return
    this.isLinked = isLinked
    if (isLinked) kernel.link(this.#layer.slot, this[SLOT])
    else kernel.unlink(this[SLOT])
    dropChildSnapshot(this.#layer)
  }

  /** The tiles are the layer's own picture, so its `selfModulate` is theirs. */
  takeTint(): void {
    const tint = views.selfModulate[this.#layer.slot]
    if (views.modulate[this[SLOT]] === tint) return
    views.modulate[this[SLOT]] = tint
    markDirty(this[SLOT], RESTYLED)
  }

  /** A new strip, which sorts at the height `y`. */
  open(column: number, rowIndex: number, y: number, zIndex: number): Strip {
    const key = `${rowIndex} ${y} ${zIndex}`
    let row = this.#rows.get(key)
    if (!row) {
      this.#rows.set(key, (row = this.insert(new Row(this.#layer, rowIndex))))
      row.key = key
      row.y = y - TIE_BREAK
      row.zIndex = zIndex
    }
    const strip = row.insert(new Strip(this.#layer, column))
    strip.row = row
    // A pointer that hits a tile goes on to the layer.
    strip[RECORD].parent = this.#layer
    return strip
  }

  close(strip: Strip): void {
    const { row } = strip
    strip.release()
    if (!row.isEmpty) return
    this.#rows.delete(row.key)
    row.release()
  }

  override [ON_REDRAW](): void {
    this.#onRedraw()
  }
}
