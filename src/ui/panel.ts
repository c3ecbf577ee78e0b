import type { Rect2 } from '../math/index.ts'
import { applyOptions, type Options } from '../scene/options.ts'
import { Control } from './control.ts'
import type { Painter } from './painter.ts'
import { DRAW } from './style-box.ts'
import { BOX, PAINT } from './symbols.ts'
import type { Theme } from './theme.ts'

/** Draws the theme's `panel`. Its children keep their anchors. */
export class Panel extends Control {
  constructor(options?: Options<Panel>) {
    super()
    this[BOX].groupsMenu = true
    applyOptions<Panel>(this, options)
  }

  override [PAINT](painter: Painter, area: Rect2, theme: Theme): void {
    theme.panel[DRAW](painter, area)
  }
}
