import { declareProperties } from '../../core/properties/index.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import type { Pair } from '../layout/axes.ts'
import type { Layout } from '../layout/layout.ts'
import { ARRANGE, MEASURE } from '../symbols.ts'
import { Container } from './container.ts'

/** Centres its children, each at its minimum size. */
export class CenterContainer extends Container {
  static {
    declareProperties(this, {}, { fixedDefaults: true })
  }

  constructor(options?: Options<CenterContainer>) {
    super()
    applyOptions<CenterContainer>(this, options)
  }

  override [MEASURE]({ largest }: Layout): Readonly<Pair> {
    return largest
  }

  override [ARRANGE](layout: Layout): void {
    const [width, height] = layout.size
    layout.placeChanged([width, height], (item) => {
      const { minimum } = item
      item.fit([Math.floor((width - minimum[0]) / 2), Math.floor((height - minimum[1]) / 2)], minimum)
    })
  }
}
