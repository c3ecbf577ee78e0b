import type { ImageLike } from '../canvas/texture-page.ts'
import { Registry } from '../modules/registry.ts'
import type { SceneTree } from '../scene/scene-tree.ts'
import type { Loadable } from './asset.ts'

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

/** Formats that assets refer to by name, so that a module can supply them. */
export const AssetFormats: Registry<AssetFormat<unknown, never>> = /* @__PURE__ */ new Registry('asset format', 'core')
