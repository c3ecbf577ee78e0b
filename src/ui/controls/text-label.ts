import type { Rect2 } from '../../core/math/index.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { checkProperty } from '../../core/properties/values.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { ON_DRAW } from '../../graphics/custom-nodes/hooks.ts'
import type { TextAlign } from '../../graphics/text/label.ts'
import type { Pair } from '../layout/axes.ts'
import { ARRANGE, BOX, MEASURE } from '../symbols.ts'
import type { QuadBuilder } from '../theme/quad-builder.ts'
import { Caption, shareOf, TEXT_ALIGNMENTS } from './caption.ts'
import { Control } from './control.ts'

const VERTICAL_ALIGNMENTS = ['top', 'center', 'bottom'] as const

/** Where a text lies in the height of its control. */
export type VerticalAlign = (typeof VERTICAL_ALIGNMENTS)[number]

/** Text that takes part in layout, in the theme's font and colour. It ignores pointers. */
export class TextLabel extends Control {
  static {
    declareBuiltIn(this, {
      text: 'string',
      textAlign: { kind: 'string', choices: TEXT_ALIGNMENTS },
      verticalAlign: { kind: 'string', choices: VERTICAL_ALIGNMENTS },
      autowrap: 'boolean',
    })
  }

  readonly #caption = new Caption(this[BOX])
  #textAlign: TextAlign = 'left'
  #verticalAlign: VerticalAlign = 'top'
  #autowrap = false

  constructor(options?: Options<TextLabel>) {
    super({ mouseFilter: 'ignore', alignY: 'center' })
    applyOptions<TextLabel>(this, options)
  }

  /** What to show, as plain text. Default empty. */
  get text(): string {
    return this.#caption.block.text
  }
  set text(text: string) {
    this.#caption.setText(text)
  }

  /** Default `'left'`. */
  get textAlign(): TextAlign {
    return this.#textAlign
  }
  set textAlign(align: TextAlign) {
    this.#textAlign = checkProperty(this, 'textAlign', align)
    this[BOX].redraw()
  }

  /** Default `'top'`. */
  get verticalAlign(): VerticalAlign {
    return this.#verticalAlign
  }
  set verticalAlign(align: VerticalAlign) {
    this.#verticalAlign = checkProperty(this, 'verticalAlign', align)
    this[BOX].redraw()
  }

  /** Whether lines wrap at the control's width, which must then come from anchors, a container or `minSize`. Default false. */
  get autowrap(): boolean {
    return this.#autowrap
  }
  set autowrap(on: boolean) {
    this.#autowrap = on
    this[BOX].remeasure()
  }

  override [MEASURE](): Pair {
    this.#caption.block.wrapWidth = this.#autowrap ? this[BOX].size[0] : 0
    const [width, height] = this.#caption.measure()
    return [this.#autowrap ? 1 : width, height]
  }

  override [ARRANGE](): void {
    if (this.#autowrap && this.#caption.block.wrapWidth !== this[BOX].size[0]) this[BOX].remeasure()
  }

  override [ON_DRAW](quads: QuadBuilder, area: Rect2): void {
    this.#caption.draw(quads, area, shareOf(this.#textAlign), VERTICAL_ALIGNMENTS.indexOf(this.#verticalAlign) / 2)
  }
}
