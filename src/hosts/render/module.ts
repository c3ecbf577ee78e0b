import type { Module } from '../../core/modules/module.ts'
import { RenderStats } from '../../graphics/draw-lists/render-stats.ts'
import { Renderer } from './renderer.ts'

/** Draws each frame on a canvas. */
export function renderModule(canvas: HTMLCanvasElement): Module {
  return {
    name: 'render',
    needs: ['canvas'],
    platforms: ['browser'],
    start: {
      async servers(context) {
        const renderer = await Renderer.create(canvas, context.tree.root)
        context.onStop(() => renderer.destroy())
        context.provide(RenderStats, renderer.stats())
        context.onFrame('poll', () => renderer.poll())
        context.onFrame('draw', () => renderer.draw())
      },
    },
  }
}
