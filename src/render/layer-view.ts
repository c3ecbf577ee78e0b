import { type Matrix, State, type WebGLRenderer } from 'pixi.js'
import type { DrawLayer } from '../canvas/draw-layer.ts'
import type { DrawList } from '../canvas/draw-list.ts'
import { BLEND_MODES } from '../canvas/quads.ts'
import { RUN_BLEND, RUN_COUNT, RUN_SOURCES, RUN_START, RUN_UNITS, RUN_WORDS } from '../kernel/index.ts'
import type { Transform2D, Vector2 } from '../math/index.ts'
import type { GpuTextures } from './gpu-textures.ts'
import { InstanceBuffer } from './instance-buffer.ts'
import type { QuadShader } from './quad-shader.ts'

/** Draws one layer as one camera sees it: a draw call for each run, and no Pixi object for any sprite. */
export class LayerView {
  readonly list: DrawList
  readonly #pixi: WebGLRenderer
  readonly #textures: GpuTextures
  readonly #quads: QuadShader
  readonly #instances: InstanceBuffer
  readonly #state = State.for2d()

  constructor(pixi: WebGLRenderer, textures: GpuTextures, quads: QuadShader, layer: DrawLayer) {
    this.#pixi = pixi
    this.#textures = textures
    this.#quads = quads
    this.#instances = new InstanceBuffer(pixi)
    this.list = layer.openDrawList()
  }

  update(toScreen: Transform2D, size: Vector2, cameraMask: number): void {
    this.list.build(toScreen, size, cameraMask)
    if (this.list.count > 0) this.#instances.upload(this.list)
  }

  /** Draws on the bound render target. */
  draw(screenToClip: Matrix): void {
    const { count, transform, runs } = this.list
    if (count === 0) return
    const pixi = this.#pixi
    const { shader, toClip } = this.#quads
    toClip.set(transform.a, transform.b, transform.c, transform.d, transform.tx, transform.ty).prepend(screenToClip)
    pixi.shader.bind(shader)
    this.#instances.bind(shader.glProgram)
    for (let run = 0; run < runs.length; run += RUN_WORDS) {
      for (let unit = 0; unit < runs[run + RUN_UNITS]; unit++) {
        pixi.texture.bind(this.#textures.sourceOf(runs[run + RUN_SOURCES + unit]), unit)
      }
      this.#state.blendMode = BLEND_MODES[runs[run + RUN_BLEND]]
      pixi.state.set(this.#state)
      this.#instances.draw(shader.glProgram, runs[run + RUN_START], runs[run + RUN_COUNT])
    }
  }

  destroy(): void {
    this.list.close()
    this.#instances.destroy()
  }
}
