import { CanvasSource, Container, Texture, WebGLRenderer } from 'pixi.js'
import type { Setting } from '../workload.ts'
import { paintSprite, VIEW } from './view.ts'

/** A bare renderer, with no application, ticker, events or accessibility. Sprites of `texture` are centred. */
export async function pixiStage({ canvas }: Setting) {
  const renderer = new WebGLRenderer()
  await renderer.init({ canvas, ...VIEW, antialias: false, skipExtensionImports: true })
  const stage = new Container()
  const source = new CanvasSource({ resource: paintSprite() })
  const texture = new Texture({ source, defaultAnchor: { x: 0.5, y: 0.5 } })
  return { renderer, stage, texture, render: () => renderer.render(stage) }
}
