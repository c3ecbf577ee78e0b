import { declareBuiltIn } from '../../core/properties/table.ts'
import { applyOptions, type Options } from '../../core/scene/nodes/options.ts'
import { callScript } from '../../core/scene/scripts/script-calls.ts'
import { GeometryBuilder } from './geometry-builder.ts'
import type { MeshGeometry } from './geometry.ts'
import { BUILD, MESH, MeshBase, RESHAPE } from './mesh-base.ts'
import { Pen, PUT_DOWN } from './pen.ts'

let isDrawing = false

/** Draws vector shapes. Extend it and override `draw`. */
export class Drawing2D extends MeshBase {
  static {
    declareBuiltIn(this)
  }

  constructor(options?: Options<Drawing2D>) {
    super()
    applyOptions<Drawing2D>(this, options)
  }

  /** Runs before the node is first shown, and again after `queueRedraw`. What it draws stays until then. */
  draw(_pen: Pen): void {}

  /** Has `draw` run once before this frame is shown, or before the next if a `draw` is running. */
  queueRedraw(): void {
    // Otherwise two nodes that redraw each other would never let the frame end.
    if (isDrawing) this.callDeferred(() => this[RESHAPE]())
    else this[RESHAPE]()
  }

  override [BUILD](): MeshGeometry | null {
    const builder = GeometryBuilder.start()
    const pen = new Pen(builder, this.antialiased)
    const wasDrawing = isDrawing
    isDrawing = true
    callScript(this.draw, this, pen)
    isDrawing = wasDrawing
    pen[PUT_DOWN]()
    return builder.finish(this[MESH].geometry)
  }
}
