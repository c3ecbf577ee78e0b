import { show } from '../../core/checks.ts'
import type { ModuleContext } from '../../core/modules/module.ts'
import { layerFinders } from '../../core/scene/nodes/layer-names.ts'
import { nodeError } from '../../core/scene/nodes/record.ts'
import { CORE } from '../../core/scene/nodes/symbols.ts'
import { Token } from '../../core/scene/tree/services.ts'
import { BetweenScenes } from '../../resources/scene-switching/scene-switcher.ts'
import { LayerStack } from './layer-stack.ts'
import { Layers, nearestLayer } from './layers.ts'
import { readTable } from './read-table.ts'
import type { LayerOptionsByName } from './table.ts'

/** Starts the `servers` level of a game that has a table, and returns what starts its `scene` level. */
export function startLayers(context: ModuleContext, table: object): () => void {
  const { tree } = context
  const { root } = tree
  const stack = root.add(new LayerStack(root, readTable(table as LayerOptionsByName)))
  context.provide(new Token<Layers>('layers'), new Layers(stack.layers))
  layerFinders.set(tree[CORE], (name, record) => {
    const id = stack.ids.get(name)
    if (id !== undefined) return id
    const nearest = nearestLayer(name, stack.ids.keys())
    throw nodeError(record, 'UNKNOWN_LAYER', `cannot draw in ${show(name)}, which is not in the table.${nearest}`)
  })
  // The layers follow the scene, so that their nodes process after it and hear input before it.
  root.childEnteredTree.connect((child) => child === tree.currentScene && root.moveChild(stack, -1), stack)
  return () => context.register(BetweenScenes, 'layers', () => stack.emptyForNextScene())
}
