import type { Module } from '../modules/module.ts'
import { serveLayerNames } from '../scene/layer-names.ts'
import { CORE } from '../scene/symbols.ts'
import type { LayerTable } from './table.ts'

/** Makes the layers of a table. Their code is a separate download, which a game with no table never fetches. */
export function layersModule(table?: LayerTable): Module {
  let startScene: (() => void) | undefined
  return {
    name: 'layers',
    needs: ['canvas'],
    start: {
      async servers(context) {
        context.onStop(serveLayerNames(context.tree[CORE]))
        if (table !== undefined) startScene = (await import('./start.ts')).startLayers(context, table)
      },
      scene: () => startScene?.(),
    },
  }
}
