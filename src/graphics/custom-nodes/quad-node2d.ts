import { declareBuiltIn } from '../../core/properties/table.ts'
import { requestRedraw } from '../../core/scene/nodes/node-events.ts'
import { ON_REDRAW, RECORD } from '../../core/scene/nodes/symbols.ts'
import { CustomNode2D } from './custom-node2d.ts'
import { ON_DRAW } from './hooks.ts'
import { Quads } from './quads.ts'

/** The base of a node that draws quads of its own. They are culled, sorted, tinted, batched and picked as sprites are. */
export abstract class QuadNode2D extends CustomNode2D {
  static {
    declareBuiltIn(this)
  }

  readonly #quads = new Quads(this)

  constructor() {
    super()
    requestRedraw(this[RECORD])
  }

  /** Brings the quads up to date. They are as the last call left them. */
  abstract [ON_DRAW](quads: Quads): void

  override [ON_REDRAW](): void {
    this[ON_DRAW](this.#quads)
  }
}
