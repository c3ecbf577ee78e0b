import { checkFunction } from '../../core/checks.ts'
import { ASSET, type Loadable } from './asset.ts'
import { collectAssets, isLoadable } from './collect.ts'
import type { Loader } from './loader.ts'
import { Outcome } from './outcome.ts'

/** An asset, an object or array of assets at any depth, or a class with `static assets`. */
export type AssetGroup = Loadable | object

/** `tree.assets`: loads what a scene's `static assets` cannot name in advance. */
export class Assets {
  readonly #loader: Loader

  constructor(loader: Loader) {
    this.#loader = loader
  }

  /** How much of what is now loading has arrived, from 0 to 1, counted in assets. It is 1 when nothing is loading. */
  get progress(): number {
    return this.#loader.progress
  }

  /**
   * Loads an asset or a group, and keeps it through scene changes until `unload`. If nothing waits for the promise, the
   * next frame reports a failure.
   */
  load<T>(asset: Loadable<T>, onProgress?: (fraction: number) => void): Promise<T>
  load(group: AssetGroup, onProgress?: (fraction: number) => void): Promise<void>
  load(group: AssetGroup, onProgress?: (fraction: number) => void): Promise<unknown> {
    if (onProgress !== undefined) checkFunction('onProgress', onProgress)
    const loader = this.#loader
    const outcome = new Outcome<unknown>(loader.cache.core)
    const assets = collectAssets(group)
    const entries = assets.map((asset) => loader.cache.pin(asset))
    loader.request(assets, {
      onProgress,
      onLoaded(request) {
        outcome.resolve(isLoadable(group) ? loader.cache.find(group[ASSET])?.value : undefined)
        loader.release(request)
      },
      onFailed(error) {
        for (const entry of entries) loader.cache.unpin(entry)
        loader.fail(error, outcome)
      },
    })
    return outcome.promise
  }

  /** Undoes one `load`. What a scene, an autoload or another `load` still uses stays. */
  unload(group: AssetGroup): void {
    const { cache } = this.#loader
    for (const entry of collectAssets(group).map((asset) => cache.entryOf(asset))) if (entry) cache.unpin(entry)
  }

  /** Whether this game has loaded all of it. */
  isLoaded(group: AssetGroup): boolean {
    return collectAssets(group).every((asset) => this.#loader.cache.entryOf(asset)?.hasLanded)
  }

  /** Resolves once every load, a scene change's included, has finished or failed. Tests await it before stepping. */
  settled(): Promise<void> {
    return this.#loader.settled()
  }
}
