import type { WebGLRenderer } from 'pixi.js'
import { type DrawLayer, layersOf } from '../canvas/draw-layer.ts'
import { PRE_PASS, type PrePassNode, type RenderContext } from '../canvas/render-context.ts'
import type { RenderStats } from '../canvas/render-stats.ts'
import type { TexturePage } from '../canvas/texture-page.ts'
import { RUN_WORDS } from '../kernel/index.ts'
import { type Color, Rect2, Transform2D } from '../math/index.ts'
import type { ScreenFit } from '../scene/screen-fit.ts'
import { CORE } from '../scene/symbols.ts'
import { FIT, type Viewport } from '../scene/viewport.ts'
import { GpuTextures } from './gpu-textures.ts'
import { LayerView } from './layer-view.ts'
import { Painter } from './painter.ts'
import { createPixiRenderer, destroyPixiRenderer } from './pixi-renderer.ts'
import { Surface } from './surface.ts'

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

function snappedView({ canvasTransform, size }: Viewport, { width, height }: Rect2): Transform2D {
  const { a, b, c, d, tx, ty } = canvasTransform
  return new Transform2D(a, b, c, d, snap(tx, size.x, width), snap(ty, size.y, height))
}

const hasEnded = ({ list, viewport }: LayerView): boolean => !list.isOpen || !viewport.isInsideTree

/** Draws a viewport on a canvas through PixiJS's GL systems. Its scene graph would cost more than a still frame does. */
export class Renderer implements RenderContext {
  readonly pixi: WebGLRenderer
  readonly textures: GpuTextures
  painter: Painter
  /** The bound target. */
  surface!: Surface
  readonly #root: Viewport
  #views: LayerView[] = []
  #screen!: Surface
  #fit: ScreenFit | null = null
  #wasRestored = false

  private constructor(pixi: WebGLRenderer, root: Viewport) {
    this.pixi = pixi
    this.#root = root
    this.textures = new GpuTextures(pixi, root.pixelArt ? 'nearest' : 'linear')
    this.painter = new Painter(pixi, this.textures)
    pixi.runners.contextChange.add(this)
  }

  static async create(canvas: HTMLCanvasElement, root: Viewport): Promise<Renderer> {
    const { x: width, y: height } = root[FIT].pixelSize
    return new Renderer(await createPixiRenderer({ canvas, width, height, backgroundAlpha: root.background.a }), root)
  }

  get area(): Rect2 {
    return this.surface.area
  }

  /** Pixi calls this once a lost context is back. */
  contextChange(): void {
    this.pixi.renderTarget.adaptor.resetState()
    this.painter = new Painter(this.pixi, this.textures)
    this.#dropViews(() => true)
    this.#fit = null
    this.#wasRestored = true
  }

  /** Tells the game of a restored context, at a time when scripts may run. */
  poll(): void {
    if (!this.#wasRestored) return
    this.#wasRestored = false
    this.#root.contextRestored.emit()
  }

  draw(): void {
    const root = this.#root
    if (this.#views.some(hasEnded)) this.#dropViews(hasEnded)
    if (this.pixi.gl.isContextLost()) return
    if (root[FIT] !== this.#fit) this.#resize(root[FIT])
    this.textures.targetId = 0
    this.surface = this.#screen
    // From the last to the first, so that a viewport is drawn before the one that it lies in.
    const nodes = root.tree[CORE].groups.nodes(PRE_PASS) as readonly PrePassNode[]
    for (let i = nodes.length - 1; i >= 0; i--) nodes[i][PRE_PASS](this)
    this.#screen.clear(root.background)
    this.drawLayers(root, layersOf(root))
    this.painter.arrays.endFrame()
  }

  drawLayers(viewport: Viewport, layers: readonly DrawLayer[]): void {
    const worldToScreen =
      viewport.pixelArt && viewport.camera ? snappedView(viewport, this.area) : viewport.canvasTransform
    for (const layer of layers) {
      if (!layer.style.isVisible()) continue
      let view = layer.views.get(viewport) as LayerView | undefined
      if (!view) this.#views.push((view = new LayerView(this, viewport, layer)))
      view.render(worldToScreen)
    }
  }

  drawInto(page: TexturePage, x: number, y: number, background: Color, draw: () => void): void {
    const { surface, textures } = this
    const { targetId } = textures
    const { width, height } = page.image
    this.surface = new Surface(this.pixi, textures.sourceOf(page.id), new Rect2(0, 0, width, height), x, y)
    textures.targetId = page.id
    try {
      this.surface.bind(background)
      draw()
    } finally {
      textures.targetId = targetId
      this.surface = surface
      surface.bind()
    }
  }

  /** Counts on each read. */
  stats(): RenderStats {
    const sum = (count: (view: LayerView) => number): number =>
      this.#views.reduce((total, view) => total + count(view), 0)
    const { textures } = this
    const arrays = (): number => this.painter.arrays.copies.size
    return {
      get textures() {
        return textures.count
      },
      get arrays() {
        return arrays()
      },
      get drawLists() {
        return sum(() => 1)
      },
      get drawRecords() {
        return sum(({ list }) => list.occupied)
      },
      get batches() {
        return sum(({ list }) => list.runs.length / RUN_WORDS)
      },
    }
  }

  destroy(): void {
    this.#dropViews(() => true)
    this.painter.arrays.sweep(true)
    this.textures.destroy()
    destroyPixiRenderer(this.pixi)
  }

  #resize(fit: ScreenFit): void {
    this.#fit = fit
    this.pixi.resize(fit.pixelSize.x, fit.pixelSize.y)
    this.#screen = new Surface(this.pixi, this.pixi.view.renderTarget, fit.frame, 0, 0)
  }

  #dropViews(isStale: (view: LayerView) => boolean): void {
    const stale = this.#views.filter(isStale)
    this.#views = this.#views.filter((view) => !isStale(view))
    for (const view of stale) view.destroy()
  }
}
