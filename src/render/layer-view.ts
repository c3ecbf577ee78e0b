import { RenderContainer, State, Texture, type WebGLRenderer } from 'pixi.js'
import type { DrawLayer } from '../canvas/draw-layer.ts'
import type { DrawList } from '../canvas/draw-list.ts'
import { BLEND_MODES } from '../canvas/quads.ts'
import { MAX_UNITS, RUN_BLEND, RUN_COUNT, RUN_SOURCES, RUN_START, RUN_UNITS, RUN_WORDS } from '../kernel/index.ts'
import type { Transform2D, Vector2 } from '../math/index.ts'
import type { GpuTextures } from './gpu-textures.ts'
import { InstanceBuffer } from './instance-buffer.ts'
import { createQuadShader, GLOBAL_UNIFORMS_GROUP } from './quad-shader.ts'

/** Draws one layer as one camera sees it: a single Pixi object, however many sprites there are. */
export class LayerView {
  readonly container: RenderContainer = new RenderContainer(() => this.#draw())
  readonly list: DrawList
  readonly #renderer: WebGLRenderer
  readonly #textures: GpuTextures
  readonly #instances: InstanceBuffer
  readonly #quads = createQuadShader()
  readonly #state = State.for2d()

  constructor(renderer: WebGLRenderer, textures: GpuTextures, layer: DrawLayer) {
    this.#renderer = renderer
    this.#textures = textures
    this.#instances = new InstanceBuffer(renderer)
    this.list = layer.openDrawList()
  }

  update(toScreen: Transform2D, size: Vector2, cameraMask: number): void {
    this.list.build(toScreen, size, cameraMask)
    if (this.list.count > 0) this.#instances.upload(this.list)
  }

  destroy(): void {
    this.list.close()
    this.container.destroy()
    this.#instances.destroy()
    this.#quads.shader.destroy()
  }

  #draw(): void {
    if (this.list.count === 0) return
    const renderer = this.#renderer
    const { shader, view } = this.#quads
    const { a, b, c, d, tx, ty } = this.list.transform
    view.set(a, b, c, d, tx, ty).prepend(this.container.groupTransform)
    shader.groups[GLOBAL_UNIFORMS_GROUP] = renderer.globalUniforms.bindGroup
    renderer.shader.bind(shader)
    this.#instances.bind(shader.glProgram)

    const runs = this.list.runs()
    // A unit left holding the texture that is being rendered to would make WebGL refuse the draw.
    for (let unit = runs[RUN_UNITS]; unit < MAX_UNITS; unit++) renderer.texture.bind(Texture.EMPTY, unit)
    for (let run = 0; run < runs.length; run += RUN_WORDS) {
      for (let unit = 0; unit < runs[run + RUN_UNITS]; unit++) {
        renderer.texture.bind(this.#textures.sourceOf(runs[run + RUN_SOURCES + unit]), unit)
      }
      this.#state.blendMode = BLEND_MODES[runs[run + RUN_BLEND]]
      renderer.state.set(this.#state)
      this.#instances.draw(shader.glProgram, runs[run + RUN_START], runs[run + RUN_COUNT])
    }
  }
}
