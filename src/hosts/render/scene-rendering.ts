// Pixi generates code for uniform uploads unless this is imported, which a content security policy would refuse.
import 'pixi.js/unsafe-eval'
import { extensions, FilterPipe, FilterSystem, WebGLRenderer } from 'pixi.js'
import type { GlRenderContext } from './gl-render-context.ts'
import { addMissingParts, countParts, limitFilters } from './pixi-internals.ts'

/** It is never started, and only tells what a full renderer has. */
let full: WebGLRenderer | undefined
const partsGiven = /* @__PURE__ */ new WeakMap<WebGLRenderer, number>()

function fullRenderer(): WebGLRenderer {
  extensions.add(FilterSystem, FilterPipe)
  return new WebGLRenderer()
}

/** Gives a renderer all that `pixi.render` needs, for every kind of Pixi object that has been imported so far. */
export function enableSceneRendering(context: GlRenderContext): void {
  const { pixi } = context
  const given = partsGiven.get(pixi)
  const parts = countParts((full ??= fullRenderer()))
  if (given === parts) return
  partsGiven.set(pixi, parts)
  addMissingParts(pixi, full)
  if (given === undefined) limitFilters(pixi, () => context.largestSide)
}
