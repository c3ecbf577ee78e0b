// Pixi generates code for uniform uploads unless this is imported, which a content security policy would refuse.
import 'pixi.js/unsafe-eval'
import { extensions, FilterPipe, FilterSystem, type RendererConfig, WebGLRenderer } from 'pixi.js'

interface Part {
  init?(options: unknown): void
  contextChange?(gl: WebGL2RenderingContext): void
}

/** What a full renderer has. Its lists grow as more of Pixi is imported. */
let fullConfig: RendererConfig | undefined
const partsGiven = /* @__PURE__ */ new WeakMap<WebGLRenderer, number>()

function readFullConfig(): RendererConfig {
  extensions.add(FilterSystem, FilterPipe)
  return new WebGLRenderer()['config']
}

/** Gives a renderer all that `pixi.render` needs, for every kind of Pixi object that has been imported so far. */
export function enableSceneRendering(pixi: WebGLRenderer): void {
  const full = (fullConfig ??= readFullConfig())
  const parts = full.systems.length + full.renderPipes.length
  if (partsGiven.get(pixi) === parts) return
  partsGiven.set(pixi, parts)
  const systems = full.systems.filter(({ name }) => !(name in pixi))
  const pipes = full.renderPipes.filter(({ name }) => !(name in pixi.renderPipes))
  const { init, contextChange } = pixi.runners
  const running = new Set([...init.items, ...contextChange.items])
  pixi['_addSystems'](systems)
  pixi['_addPipes'](pipes, full.renderPipeAdaptors)
  for (const part of init.items as Part[]) if (!running.has(part)) part.init!(pixi['_initOptions'])
  for (const part of contextChange.items as Part[]) if (!running.has(part)) part.contextChange!(pixi.gl)
  // The stencil system has missed the binding of the current target.
  if (systems.length > 0) pixi.renderTarget.onRenderTargetChange.emit(pixi.renderTarget.renderTarget)
}
