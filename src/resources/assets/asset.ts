// An asset has a format, and a format loads assets, so their types are declared together.
import { invalid } from '../../core/checks.ts'
import { EngineError } from '../../core/errors.ts'
import { runningGame } from '../../core/scene/scripts/script-scope.ts'
import type { SceneTree } from '../../core/scene/tree/scene-tree.ts'
import type { TreeCore } from '../../core/scene/tree/tree-core.ts'
import type { ImageLike } from '../textures/texture-page.ts'
import { isUrl } from './paths.ts'

declare module '../../core/errors.ts' {
  interface ErrorCodes {
    /** An asset was read outside any game's script, while games have different files for it. */
    ASSET_AMBIGUOUS: true
  }
}

/** The `Asset` behind something that can be loaded. */
export const ASSET: unique symbol = Symbol('asset')

/** What `static assets` and `tree.assets.load` take: an `Asset`, or a thing that stands for one, as `tex()` makes. */
export interface Loadable<T = unknown> {
  readonly [ASSET]: Asset<T>
}

/** What a format's loader works with. Each `path` starts from this file's folder, and defaults to this file. */
export interface AssetFile {
  /** The game that is loading the file. Find services with `tree.get`. */
  readonly tree: SceneTree
  /** Where the file is. Headless, it may be a `file:` URL. */
  readonly url: URL
  /** The file's name for messages: its path from the asset root. */
  readonly path: string
  /** A file's contents. Past 64 MB it is refused. */
  bytes(path?: string): Promise<Uint8Array<ArrayBuffer>>
  /** A file's text, without its byte order mark. */
  text(path?: string): Promise<string>
  /** A JSON file's value. */
  json(path?: string): Promise<unknown>
  /**
   * A decoded image. Headless, it has only its size. To share the image with other assets, `load` a `tex()` instead.
   * With `isData` its channels are the file's own numbers: no colour profile is applied, and alpha is not multiplied in.
   */
  image(path?: string, options?: { isData?: boolean }): Promise<ImageLike>
  /** Turns a path that this file gives into one that an asset takes, as in `file.load(tex(file.resolve(name)))`. */
  resolve(path: string): string
  /** Loads another asset, and keeps it loaded for as long as this one is. */
  load<T>(asset: Loadable<T>): Promise<T>
}

/** Reads one kind of file. `Options` is plain JSON data: assets with equal formats, files and options load once. */
export interface AssetFormat<T = unknown, Options = undefined> {
  /** Makes the asset's value. What it throws is reported with the file's name. */
  load(file: AssetFile, options: Options): T | Promise<T>
  /** Releases what `load` made, once nothing in the game uses it. */
  unload?(value: T, file: AssetFile): void
}

/** One game's loaded assets. */
export interface AssetShelf {
  readonly core: TreeCore
  find(asset: Asset): { readonly value: unknown } | undefined
  /** Which file the game has, or once had, for the asset. */
  sourceOf(asset: Asset): string | undefined
}

/** The running games' shelves, newest first. An asset keeps no value itself, so games that share it never meet. */
export const shelves: AssetShelf[] = []

/** The asset that each loaded object came from, so that a packed scene can store its path. */
export const assetOfValue = /* @__PURE__ */ new WeakMap<object, Asset>()

/**
 * Looks in the game whose script is running. Other code gets an answer only if the games agree on the file. Their
 * copies then differ by scripts' edits alone, of which the youngest has had the fewest.
 */
function findLoaded(asset: Asset): { readonly value: unknown } | undefined {
  if (runningGame) return shelves.find(({ core }) => core === runningGame)?.find(asset)
  if (shelves.length === 1) return shelves[0].find(asset)
  const loaded = shelves.find((shelf) => shelf.find(asset))?.find(asset)
  if (!loaded || new Set(shelves.flatMap((shelf) => shelf.sourceOf(asset) ?? [])).size === 1) return loaded
  const remedy = 'Use it inside game.scene.run(), or destroy the games that are done.'
  throw new EngineError('ASSET_AMBIGUOUS', `Games have different files for "${asset.path}". ${remedy}`)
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
