import { invalid } from '../../core/checks.ts'
import type { Module } from '../../core/modules/module.ts'
import { type LayerTable, START } from './table.ts'

/** Makes the layers of the game's table, if it has one. */
export function layersModule(table?: LayerTable): Module {
  let startScene: (() => void) | undefined
  return {
    name: 'layers',
    needs: ['canvas'],
    start: {
      servers(context) {
        if (table === undefined) return
        if (!table?.[START]) throw invalid('layers', 'a table from defineLayers()', table)
        startScene = table[START](context, table)
      },
      scene: () => startScene?.(),
    },
  }
}
