import { checkChoice } from '../checks.ts'
import { applyOptions, type Options } from '../scene/options.ts'
import { type Alignment, ALIGNMENTS, shareBefore } from './alignment.ts'
import { type Axis, orient, type Pair } from './axes.ts'
import { Container, largest, separationOf } from './container.ts'
import type { LayoutBox } from './layout-box.ts'
import { ARRANGE, BOX, MEASURE } from './symbols.ts'
import { shareByWeight, startsOf, totalLength, type Track } from './tracks.ts'

const tracksOf = (items: LayoutBox[], axis: Axis): Track[] =>
  items.map((item) => ({ minimum: item.minimum[axis], weight: item.expand[axis] ? item.stretchRatio : 0 }))

/** What `HBoxContainer` and `VBoxContainer` share. */
export abstract class BoxContainer extends Container {
  readonly #axis: Axis
  #alignment: Alignment = 'begin'

  constructor(axis: Axis) {
    super()
    this.#axis = axis
  }

  /** Where the children gather when none of them expands. Default `'begin'`. */
  get alignment(): Alignment {
    return this.#alignment
  }
  set alignment(alignment: Alignment) {
    this.#alignment = checkChoice('alignment', alignment, ALIGNMENTS)
    this[BOX].rearrange()
  }

  override [MEASURE](): Pair {
    const axis = this.#axis
    const { items } = this[BOX]
    return orient(axis, totalLength(tracksOf(items, axis), separationOf(this[BOX], axis)), largest(items, axis ? 0 : 1))
  }

  override [ARRANGE](): void {
    const axis = this.#axis
    const { items, size } = this[BOX]
    const separation = separationOf(this[BOX], axis)
    const tracks = tracksOf(items, axis)
    const lengths = shareByWeight(tracks, size[axis] - separation * (items.length - 1))
    const spare = tracks.some(({ weight }) => weight > 0) ? 0 : size[axis] - totalLength(tracks, separation)
    const first = Math.floor(Math.max(0, spare) * shareBefore(this.#alignment))
    const starts = startsOf(lengths, separation)
    items.forEach((item, i) => item.fit(orient(axis, first + starts[i], 0), orient(axis, lengths[i], size[1 - axis])))
  }
}

/** Puts its children in a row, the theme's `separationX` apart. */
export class HBoxContainer extends BoxContainer {
  constructor(options?: Options<HBoxContainer>) {
    super(0)
    applyOptions<HBoxContainer>(this, options)
  }
}

/** Puts its children in a column, the theme's `separationY` apart. */
export class VBoxContainer extends BoxContainer {
  constructor(options?: Options<VBoxContainer>) {
    super(1)
    applyOptions<VBoxContainer>(this, options)
  }
}
