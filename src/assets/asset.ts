import { invalid } from '../checks.ts'
import { EngineError } from '../errors.ts'
import { runningGame } from '../scene/script-scope.ts'
import type { TreeCore } from '../scene/tree-core.ts'
import type { AssetFormat } from './format.ts'
import { isUrl } from './paths.ts'

/** The `Asset` behind something that can be loaded. */
export const ASSET: unique symbol = Symbol('asset')

/** What `static assets` and `tree.assets.load` take: an `Asset`, or a thing that stands for one, as `tex()` makes. */
export interface Loadable<T = unknown> {
  readonly [ASSET]: Asset<T>
}

/** One game's loaded assets. */
export interface AssetShelf {
  readonly core: TreeCore
  find(asset: Asset): { readonly value: unknown } | undefined
}

/** The running games' shelves, newest first. An asset keeps no value itself, so games that share it never meet. */
export const shelves: AssetShelf[] = []

/** The asset that each loaded object came from, so that a packed scene can store its path. */
export const assetOfValue = /* @__PURE__ */ new WeakMap<object, Asset>()

/** Looks in the game whose scripts are running, or between frames in the newest game that has the asset. */
function findLoaded(asset: Asset): { readonly value: unknown } | undefined {
  if (runningGame) return shelves.find(({ core }) => core === runningGame)?.find(asset)
  for (const shelf of shelves) {
    const loaded = shelf.find(asset)
    if (loaded) return loaded
  }
  return undefined
}

/** Names a file and how to read it. Making one loads nothing. */
export class Asset<T = unknown, Options = unknown> implements Loadable<T> {
  /** The format, or the name under which a module registers it in `AssetFormats`. */
  readonly format: AssetFormat<T, never> | string
  /** A path from the asset root, spelled as on disk, or a URL. */
  readonly path: string
  /** What the format's `load` receives. */
  readonly options: Options | undefined

  constructor(format: AssetFormat<T, Options> | string, path: string | URL, options?: Options) {
    if (typeof format !== 'string' && typeof format?.load !== 'function') {
      throw invalid("An asset's format", 'an object with a load function, or the name of a registered one', format)
    }
    this.format = format
    this.path = path instanceof URL ? path.href : path
    this.options = options
    if (typeof this.path !== 'string' || this.path === '')
      throw invalid("An asset's path", 'a file name or a URL', path)
    if (isUrl(this.path) && !URL.canParse(this.path, 'file:///')) throw invalid("An asset's URL", 'well formed', path)
  }

  get [ASSET](): Asset<T> {
    return this
  }

  /** What was loaded. Throws `ASSET_NOT_LOADED` before that, and after it has been unloaded. */
  get value(): T {
    const loaded = findLoaded(this)
    if (loaded) return loaded.value as T
    throw notLoaded(`"${this.path.slice(0, 200)}"`)
  }
}

export function notLoaded(what: string): EngineError {
  const remedy = "List it in the scene's static assets, or await tree.assets.load() first."
  return new EngineError('ASSET_NOT_LOADED', `${what} is not loaded. ${remedy}`)
}
