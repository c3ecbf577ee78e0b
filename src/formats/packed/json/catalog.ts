import { didYouMean } from '../../../core/checks.ts'
import { Random } from '../../../core/math/index.ts'
import { NodeClasses, type Registry, REGISTRIES } from '../../../core/modules/registry.ts'
import { Node, type NodeClass } from '../../../core/scene/nodes/node.ts'
import { Node2D } from '../../../core/scene/nodes/node2d.ts'
import { Scene } from '../../../core/scene/nodes/scene.ts'
import type { SceneTree } from '../../../core/scene/tree/scene-tree.ts'
import { tex } from '../../../resources/assets/texture-asset.ts'
import { type AssetMaker, AssetMakers, ObjectClasses, type ResourceType, ResourceTypes } from './resources.ts'
import { TEXTURE_PARTS } from './texture-parts.ts'

/** The names that one game's scene files may use. */
export interface Catalog {
  readonly classes: ReadonlyMap<string, NodeClass>
  readonly objects: ReadonlyMap<string, new () => object>
  readonly resources: ReadonlyMap<string, ResourceType>
  readonly assets: ReadonlyMap<string, AssetMaker>
}

/** What the game has registered, and what every game has anyway. */
export function catalogOf(tree: SceneTree, makers: Readonly<Record<string, AssetMaker>> = {}): Catalog {
  const merged = <T>(registry: Registry<T>, builtIn: Readonly<Record<string, T>>): Map<string, T> =>
    new Map([...Object.entries(builtIn), ...tree.get(REGISTRIES)(registry)])
  return {
    classes: merged(NodeClasses, { Node, Node2D, Scene }),
    objects: merged(ObjectClasses, { Random: Random as new () => object }),
    resources: merged(ResourceTypes, TEXTURE_PARTS),
    assets: merged(AssetMakers, { tex, ...makers }),
  }
}

export function lookUp<T>(entries: ReadonlyMap<string, T>, name: string): T {
  const entry = entries.get(name)
  if (entry) return entry
  throw new Error(`"${name}" is not registered. Add it to sceneClasses().${didYouMean(name, entries.keys())}`)
}
