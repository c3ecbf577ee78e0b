// Pixi generates code for uniform uploads unless this is imported, which a content security policy would refuse.
import 'pixi.js/unsafe-eval'
import { Container, WebGLRenderer } from 'pixi.js'
import { type DrawLayer, layersOf } from '../canvas/draw-layer.ts'
import { EngineError } from '../errors.ts'
import type { Viewport } from '../scene/viewport.ts'
import { GpuTextures } from './gpu-textures.ts'
import { LayerView } from './layer-view.ts'

/** Draws a viewport on a canvas through PixiJS. */
export class Renderer {
  readonly #pixi: WebGLRenderer
  readonly #viewport: Viewport
  readonly #textures = new GpuTextures('linear')
  readonly #stage = new Container()
  readonly #views = new Map<DrawLayer, LayerView>()

  private constructor(pixi: WebGLRenderer, viewport: Viewport) {
    this.#pixi = pixi
    this.#viewport = viewport
  }

  static async create(canvas: HTMLCanvasElement, viewport: Viewport): Promise<Renderer> {
    const pixi = new WebGLRenderer()
    const message = 'The browser gave no WebGL 2 context. Turn on hardware acceleration, or pass an unused canvas.'
    try {
      const { x: width, y: height } = viewport.size
      await pixi.init({ canvas, width, height, skipExtensionImports: true, backgroundAlpha: viewport.background.a })
    } catch (cause) {
      throw new EngineError('WEBGL_UNAVAILABLE', message, { cause })
    }
    if (pixi.context.webGLVersion === 2) return new Renderer(pixi, viewport)
    pixi.destroy()
    throw new EngineError('WEBGL_UNAVAILABLE', message)
  }

  draw(): void {
    const { size, canvasTransform, camera, background } = this.#viewport
    for (const [layer, view] of this.#views) {
      if (view.list.isOpen) continue
      view.destroy()
      this.#views.delete(layer)
    }
    if (this.#pixi.context.isLost) return

    layersOf(this.#viewport).forEach((layer, index) => {
      const view = this.#viewOf(layer)
      if (this.#stage.children[index] !== view.container) this.#stage.addChildAt(view.container, index)
      view.container.visible = layer.style.isVisible()
      if (view.container.visible) view.update(layer.style.toScreen(canvasTransform), size, camera?.visibilityMask ?? -1)
    })
    const { r, g, b, a } = background
    this.#pixi.render({ container: this.#stage, clearColor: [r * a, g * a, b * a, a] })
  }

  destroy(): void {
    for (const view of this.#views.values()) view.destroy()
    this.#textures.destroy()
    this.#stage.destroy()
    this.#pixi.destroy()
  }

  #viewOf(layer: DrawLayer): LayerView {
    let view = this.#views.get(layer)
    if (!view) this.#views.set(layer, (view = new LayerView(this.#pixi, this.#textures, layer)))
    return view
  }
}
