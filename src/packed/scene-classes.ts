import { invalid } from '../checks.ts'
import type { Module, ModuleContext } from '../modules/module.ts'
import { NodeClasses } from '../modules/registry.ts'
import { Node, type NodeClass } from '../scene/node.ts'
import type { TileSet } from '../tilemap/index.ts'
import { classResource, styleBoxResource, TILE, tileSetResource } from './resource-types.ts'
import { type AssetMaker, registerMaker, ResourceTypes } from './resources.ts'

/** A class of node or of resource, or a function that makes an asset or a style box. */
export type SceneType = (abstract new (...args: never) => object) | ((...args: never) => object)

function register(context: ModuleContext, name: string, type: SceneType): void {
  if (type === Node || type.prototype instanceof Node) {
    if (context.entries(NodeClasses).get(name) !== type) context.register(NodeClasses, name, type as NodeClass)
  } else if (name === 'flatBox' || name === 'textureBox') {
    context.register(ResourceTypes, name, styleBoxResource(type as () => object, name === 'textureBox'))
  } else if (name === 'TileSet') {
    context.register(ResourceTypes, name, tileSetResource(type as typeof TileSet))
    context.register(ResourceTypes, 'tile', TILE)
  } else if (/^\p{Lu}/u.test(name)) {
    context.register(ResourceTypes, name, classResource(name, type as new () => object))
  } else {
    registerMaker(context, name, type as AssetMaker)
  }
}

/**
 * The module that tells a game which names its scene files may use, as in `sceneClasses({ Sprite2D, Enemy, sfx })`. The
 * keys are the names, so they survive minification. A class's starts with a capital, and a function's does not.
 */
export function sceneClasses(types: Readonly<Record<string, SceneType>>): Module {
  const entries = Object.entries(types)
  for (const [name, type] of entries) if (typeof type !== 'function') throw invalid(name, 'a class or a function', type)
  return {
    name: `sceneClasses(${Object.keys(types).join()})`,
    start: {
      scene(context) {
        for (const [name, type] of entries) register(context, name, type)
      },
    },
  }
}
