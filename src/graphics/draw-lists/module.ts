import type { Module } from '../../core/modules/module.ts'
import { DrawLayer } from './draw-layer.ts'

/** Gives the root viewport its world layer. */
export function canvasModule(): Module {
  return {
    name: 'canvas',
    start: {
      servers(context) {
        const { root } = context.tree
        const world = new DrawLayer(root, root, {
          order: () => 0,
          isVisible: () => true,
          alpha: () => 1,
          toScreen: (world) => world,
        })
        context.onStop(() => world.destroy())
      },
    },
  }
}
