import { Matrix, Rectangle, type RgbaArray, type WebGLRenderer } from 'pixi.js'
import { type DrawLayer, layersOf } from '../canvas/draw-layer.ts'
import { Transform2D } from '../math/index.ts'
import type { ScreenFit } from '../scene/screen-fit.ts'
import { FIT, type Viewport } from '../scene/viewport.ts'
import { GpuTextures } from './gpu-textures.ts'
import { LayerView } from './layer-view.ts'
import { createPixiRenderer } from './pixi-renderer.ts'
import { QuadShader } from './quad-shader.ts'

/**
 * Moves the world to a whole backing pixel along one axis. Plain rounding would leave the node that the camera follows
 * up to half a pixel off, where the GPU's own rounding goes either way and makes it jitter. Keeping an eighth of the
 * remainder puts the world 1/16 to 3/16 past a pixel and that node within 7/16 of one: both clear of every tie.
 */
function snap(translation: number, length: number, pixels: number): number {
  const scale = pixels / length
  const exact = (translation - length / 2) * scale + 3 / 8
  const whole = Math.floor(exact)
  return (Math.floor(pixels / 2) + whole + (exact - whole) / 8 + 1 / 16) / scale
}

function snapView({ a, b, c, d, tx, ty }: Transform2D, { size, frame }: ScreenFit): Transform2D {
  return new Transform2D(a, b, c, d, snap(tx, size.x, frame.width), snap(ty, size.y, frame.height))
}

/** Draws a viewport on a canvas through PixiJS's GL systems. Its scene graph would cost more than a still frame does. */
export class Renderer {
  readonly #pixi: WebGLRenderer
  readonly #viewport: Viewport
  readonly #textures: GpuTextures
  readonly #quads = new QuadShader()
  readonly #screenToClip = new Matrix()
  readonly #views = new Map<DrawLayer, LayerView>()
  /** The part of the canvas between the bars. */
  readonly #frame = new Rectangle()
  #fit: ScreenFit | null = null

  private constructor(pixi: WebGLRenderer, viewport: Viewport) {
    this.#pixi = pixi
    this.#viewport = viewport
    this.#textures = new GpuTextures(viewport.pixelArt ? 'nearest' : 'linear')
  }

  static async create(canvas: HTMLCanvasElement, viewport: Viewport): Promise<Renderer> {
    const { x: width, y: height } = viewport[FIT].pixelSize
    return new Renderer(
      await createPixiRenderer({ canvas, width, height, backgroundAlpha: viewport.background.a }),
      viewport,
    )
  }

  draw(): void {
    const { size, camera, background, pixelArt, [FIT]: fit } = this.#viewport
    for (const [layer, view] of this.#views) {
      if (view.list.isOpen) continue
      view.destroy()
      this.#views.delete(layer)
    }
    if (this.#pixi.context.isLost) return
    if (fit !== this.#fit) this.#resize(fit)
    let { canvasTransform } = this.#viewport
    if (pixelArt && camera) canvasTransform = snapView(canvasTransform, fit)

    const { r, g, b, a } = background
    this.#bindCanvas(fit, [r * a, g * a, b * a, a])
    for (const layer of layersOf(this.#viewport)) {
      if (!layer.style.isVisible()) continue
      const view = this.#viewOf(layer)
      view.update(layer.style.toScreen(canvasTransform), size, camera?.visibilityMask ?? -1)
      view.draw(this.#screenToClip)
    }
  }

  destroy(): void {
    for (const view of this.#views.values()) view.destroy()
    this.#textures.destroy()
    this.#quads.shader.destroy()
    this.#pixi.destroy()
  }

  #resize(fit: ScreenFit): void {
    const { pixelSize, frame, size } = (this.#fit = fit)
    this.#pixi.resize(pixelSize.x, pixelSize.y)
    this.#frame.set(frame.x, frame.y, frame.width, frame.height)
    this.#screenToClip.set(2 / size.x, 0, 0, -2 / size.y, -1, 1)
  }

  #bindCanvas({ frame, pixelSize }: ScreenFit, clearColor: RgbaArray): void {
    const { gl, renderTarget, view } = this.#pixi
    // Pixi keeps drawing within a frame, but would clear the bars too.
    const hasBars = frame.width < pixelSize.x || frame.height < pixelSize.y
    if (hasBars) {
      gl.enable(gl.SCISSOR_TEST)
      gl.scissor(frame.x, pixelSize.y - frame.bottom, frame.width, frame.height)
    }
    renderTarget.bind({ target: view.renderTarget, clear: true, clearColor, frame: this.#frame })
    if (hasBars) gl.disable(gl.SCISSOR_TEST)
  }

  #viewOf(layer: DrawLayer): LayerView {
    let view = this.#views.get(layer)
    if (!view) this.#views.set(layer, (view = new LayerView(this.#pixi, this.#textures, this.#quads, layer)))
    return view
  }
}
