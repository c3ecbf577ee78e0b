// How resources are written to JSON: as the name of a registered class or function, and the arguments that remake them.
import type { ModuleContext } from '../../../core/modules/module.ts'
import { Registry } from '../../../core/modules/registry.ts'
import { ASSET, type Asset, type Loadable } from '../../../resources/assets/asset.ts'

/** How one kind of object is stored in a scene's JSON. */
export interface ResourceType {
  /** Makes one from stored arguments. They come from a file, so it must check them. */
  make(...args: never[]): object
  /** The arguments that make an equal one, or undefined if `value` is of another kind. */
  argumentsOf(value: object): readonly unknown[] | undefined
}

/** A function such as `tex` or `sfx`. */
export type AssetMaker = (path: string, options?: never) => Loadable

/** The kinds of resource that a scene's JSON may name. `sceneClasses` fills it. */
export const ResourceTypes: Registry<ResourceType> = /* @__PURE__ */ new Registry('resource type', 'scene')

/** The classes of the objects that each copy of a scene has its own of. */
export const ObjectClasses: Registry<new () => object> = /* @__PURE__ */ new Registry('object class', 'scene')

/** The functions that make the assets which a scene's JSON may name. `sceneClasses` fills it. */
export const AssetMakers: Registry<AssetMaker> = /* @__PURE__ */ new Registry('asset maker', 'scene')

/** A game may list a maker that one of its modules registers too, in either order. */
export function registerMaker(context: ModuleContext, name: string, maker: AssetMaker): void {
  if (context.entries(AssetMakers).get(name) !== maker) context.register(AssetMakers, name, maker)
}

/** Whether `maker` makes assets of this one's format. Making an asset loads nothing. */
export function makes(maker: AssetMaker, { format, path, options }: Asset): boolean {
  try {
    return maker(path, options as never)[ASSET].format === format
  } catch {
    return false
  }
}
