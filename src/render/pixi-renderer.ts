import {
  AbstractRenderer,
  BackgroundSystem,
  DOMAdapter,
  GCSystem,
  getMaxFragmentPrecision,
  GlContextSystem,
  GlLimitsSystem,
  GlRenderTargetSystem,
  GlShaderSystem,
  GlStateSystem,
  GlTextureSystem,
  RendererType,
  SchedulerSystem,
  ViewSystem,
  type SystemConstructor,
  type WebGLOptions,
  type WebGLPipes,
  type WebGLRenderer,
} from 'pixi.js'
import { EngineError } from '../errors.ts'
import { claimCanvas, releaseCanvas } from './context-life.ts'

export interface PixiRendererOptions {
  canvas: HTMLCanvasElement
  width: number
  height: number
  backgroundAlpha: number
}

/** Only the systems that drawing runs needs. Most games never use the rest of `WebGLRenderer`. */
class GlRenderer extends AbstractRenderer<WebGLPipes, WebGLOptions> {
  constructor() {
    const systems = [
      BackgroundSystem,
      ViewSystem,
      SchedulerSystem,
      GCSystem,
      GlContextSystem,
      GlLimitsSystem,
      GlTextureSystem,
      GlRenderTargetSystem,
      GlShaderSystem,
      GlStateSystem,
    ]
    super({
      name: 'webgl',
      type: RendererType.WEBGL,
      systems: systems.map((value) => ({ name: value.extension.name, value: value as SystemConstructor })),
      renderPipes: [],
      renderPipeAdaptors: [],
    })
  }

  /** None of these systems generates code the way that they are used here. */
  override _unsafeEvalCheck(): void {}
}

/** Pixi would open a second context to ask one question, and never close it. This has it ask the first. */
function measurePrecisionOn(canvas: HTMLCanvasElement): void {
  const adapter = DOMAdapter.get()
  const standIn = { getContext: () => canvas.getContext('webgl2') } as unknown as HTMLCanvasElement
  DOMAdapter.set({ ...adapter, createCanvas: () => standIn })
  getMaxFragmentPrecision()
  DOMAdapter.set(adapter)
}

/** A Pixi renderer on a WebGL 2 context. It cannot render containers until `enableSceneRendering`. */
export async function createPixiRenderer(options: PixiRendererOptions): Promise<WebGLRenderer> {
  const { canvas } = options
  const pixi = new GlRenderer() as WebGLRenderer
  const message =
    'The browser gave no WebGL 2 context. Update it or turn on its hardware acceleration. A canvas that has another kind of context gives none either.'
  await claimCanvas(canvas)
  try {
    await pixi.init({ ...options, skipExtensionImports: true })
  } catch (cause) {
    releaseCanvas(canvas)
    // It has joined Pixi's own frame loop by now.
    pixi.scheduler?.destroy()
    throw new EngineError('WEBGL_UNAVAILABLE', message, { cause })
  }
  if (pixi.context.webGLVersion !== 2) {
    destroyPixiRenderer(pixi)
    throw new EngineError('WEBGL_UNAVAILABLE', message)
  }
  measurePrecisionOn(canvas)
  return pixi
}

export function destroyPixiRenderer(pixi: WebGLRenderer): void {
  releaseCanvas(pixi.canvas, pixi.gl)
  pixi.destroy()
}
