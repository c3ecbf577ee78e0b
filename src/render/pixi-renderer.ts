// Pixi generates code for uniform uploads unless this is imported, which a content security policy would refuse.
import 'pixi.js/unsafe-eval'
import { extensions, FilterPipe, FilterSystem, WebGLRenderer } from 'pixi.js'
import { EngineError } from '../errors.ts'

export interface PixiRendererOptions {
  canvas: HTMLCanvasElement
  width: number
  height: number
  backgroundAlpha: number
}

/** A Pixi renderer on a WebGL 2 context. */
export async function createPixiRenderer(options: PixiRendererOptions): Promise<WebGLRenderer> {
  const pixi = new WebGLRenderer()
  const message = 'The browser gave no WebGL 2 context. Turn on hardware acceleration, or pass an unused canvas.'
  try {
    await pixi.init({ ...options, skipExtensionImports: true })
  } catch (cause) {
    throw new EngineError('WEBGL_UNAVAILABLE', message, { cause })
  }
  if (pixi.context.webGLVersion === 2) return pixi
  pixi.destroy()
  throw new EngineError('WEBGL_UNAVAILABLE', message)
}

/** Gives a renderer what `pixi.render` needs for a container with filters. It may be called again. */
export function enableSceneRendering(pixi: WebGLRenderer): void {
  if (pixi.filter) return
  extensions.add(FilterSystem, FilterPipe)
  pixi['_addSystem'](FilterSystem, 'filter')
  pixi['_addPipes']([{ name: 'filter', value: FilterPipe }], [])
}
