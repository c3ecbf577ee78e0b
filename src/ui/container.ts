// The containers that lay all their children in one place, and what all containers share.
import { type Sides, type SidesLike, toSides } from '../drawing/sides.ts'
import type { Rect2 } from '../math/index.ts'
import { applyOptions, type Options } from '../scene/options.ts'
import { type Axis, padded, type Pair } from './axes.ts'
import { Control } from './control.ts'
import type { LayoutBox } from './layout-box.ts'
import type { Painter } from './painter.ts'
import { DRAW } from './style-box.ts'
import { ARRANGE, BOX, MEASURE, PAINT } from './symbols.ts'
import type { Theme } from './theme.ts'

export const largest = (items: readonly LayoutBox[], axis: Axis): number =>
  items.reduce((most, item) => Math.max(most, item.minimum[axis]), 0)

export const separationOf = ({ theme }: LayoutBox, axis: Axis): number => (axis ? theme.separationY : theme.separationX)

function measureStack({ items }: LayoutBox): Pair {
  return [largest(items, 0), largest(items, 1)]
}

function arrangeStack({ items, size }: LayoutBox, { left, top, right, bottom }: Sides): void {
  for (const item of items) item.fit([left, top], [size[0] - left - right, size[1] - top - bottom])
}

/** A control that places its visible child controls, whose anchors and offsets it ignores. It passes pointers on. */
export abstract class Container extends Control {
  constructor() {
    super({ mouseFilter: 'pass' })
    this[BOX].isContainer = true
  }
}

/** Keeps a margin around its children. */
export class MarginContainer extends Container {
  #margins = toSides('margins', 0)

  constructor(options?: Options<MarginContainer>) {
    super()
    applyOptions<MarginContainer>(this, options)
  }

  /** In pixels: one number, or one for each side. It reads back as all four. Default 0. */
  get margins(): SidesLike {
    return this.#margins
  }
  set margins(margins: SidesLike) {
    this.#margins = toSides('margins', margins)
    this[BOX].remeasure()
  }

  override [MEASURE](): Pair {
    return padded(measureStack(this[BOX]), this.#margins)
  }

  override [ARRANGE](): void {
    arrangeStack(this[BOX], this.#margins)
  }
}

/** Centres its children, each at its minimum size. */
export class CenterContainer extends Container {
  constructor(options?: Options<CenterContainer>) {
    super()
    applyOptions<CenterContainer>(this, options)
  }

  override [MEASURE](): Pair {
    return measureStack(this[BOX])
  }

  override [ARRANGE](): void {
    const { items, size } = this[BOX]
    for (const item of items) {
      const { minimum } = item
      item.fit([Math.floor((size[0] - minimum[0]) / 2), Math.floor((size[1] - minimum[1]) / 2)], minimum)
    }
  }
}

/** Draws the theme's `panel` around its children, and stops pointers. */
export class PanelContainer extends Container {
  constructor(options?: Options<PanelContainer>) {
    super()
    this.mouseFilter = 'stop'
    applyOptions<PanelContainer>(this, options)
  }

  override [MEASURE](): Pair {
    return padded(measureStack(this[BOX]), this[BOX].theme.panel.padding)
  }

  override [ARRANGE](): void {
    arrangeStack(this[BOX], this[BOX].theme.panel.padding)
  }

  override [PAINT](painter: Painter, area: Rect2, theme: Theme): void {
    theme.panel[DRAW](painter, area)
  }
}
