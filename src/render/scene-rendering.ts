// Pixi generates code for uniform uploads unless this is imported, which a content security policy would refuse.
import 'pixi.js/unsafe-eval'
import { extensions, FilterPipe, FilterSystem, WebGLRenderer } from 'pixi.js'

interface Part {
  init?(options: unknown): void
  contextChange?(gl: WebGL2RenderingContext): void
}

/** Gives a renderer all that `pixi.render` needs, for every kind of Pixi object that has been imported so far. */
export function enableSceneRendering(pixi: WebGLRenderer): void {
  extensions.add(FilterSystem, FilterPipe)
  // A renderer that is never initialised is only the list of what a full one has.
  const full = new WebGLRenderer()['config']
  const systems = full.systems.filter(({ name }) => !(name in pixi))
  const pipes = full.renderPipes.filter(({ name }) => !(name in pixi.renderPipes))
  const { init, contextChange } = pixi.runners
  const running = new Set([...init.items, ...contextChange.items])
  pixi['_addSystems'](systems)
  pixi['_addPipes'](pipes, full.renderPipeAdaptors)
  for (const part of init.items as Part[]) if (!running.has(part)) part.init!(pixi['_initOptions'])
  for (const part of contextChange.items as Part[]) if (!running.has(part)) part.contextChange!(pixi.gl)
}
