import { reportError } from '../../core/scene/scripts/script-calls.ts'
import { Token } from '../../core/scene/tree/services.ts'
import type { TreeCore } from '../../core/scene/tree/tree-core.ts'
import type { Asset } from './asset.ts'
import { AssetCache, type CacheEntry } from './cache.ts'
import type { Files } from './files.ts'
import type { AssetFormat } from './format.ts'
import type { Outcome } from './outcome.ts'

/** Hears how a request goes. With all its assets loaded already, `onLoaded` is called at once. */
export interface RequestListener {
  onProgress?(fraction: number): void
  onLoaded(request: Request): void
  onFailed(error: unknown): void
}

/** Some assets, kept loaded together. */
export interface Request {
  readonly entries: readonly CacheEntry[]
  readonly listener: RequestListener
  loaded: number
  isReleased: boolean
}

/** The engine's side of `tree.assets`: it runs requests, and decides when the game hears of them. */
export class Loader {
  readonly cache: AssetCache
  /**
   * The one place where a request that had to wait takes effect, whether it loaded or failed. They are numbered from 0
   * as they are made. A recorder replaces this to note the frame, and a replay to call `land` on that frame. `land`
   * returns false if the request has been released meanwhile. `settled` waits for a promise that the gate returns.
   */
  gate = (_id: number, land: () => boolean): unknown => land()
  readonly #requests = new Set<Request>()
  /** The requests that have not landed, each with a promise of its arrival at the gate. */
  readonly #waiting = new Map<Request, Promise<void> | null>()
  readonly #failures: { error: unknown; outcome?: Outcome<never> }[] = []
  #nextId = 0

  constructor(core: TreeCore, files: Files, formats: ReadonlyMap<string, AssetFormat<unknown, never>>) {
    this.cache = new AssetCache(core, files, formats, (error) => this.fail(error))
  }

  get progress(): number {
    let [loaded, total] = [0, 0]
    for (const request of this.#waiting.keys()) {
      loaded += request.loaded
      total += request.entries.length
    }
    return total === 0 ? 1 : loaded / total
  }

  request(assets: readonly Asset[], listener: RequestListener): Request {
    const entries = assets.map((asset) => this.cache.acquire(asset))
    const request = { entries, listener, loaded: entries.filter((entry) => entry.hasLanded).length, isReleased: false }
    this.#requests.add(request)
    if (request.loaded === entries.length) listener.onLoaded(request)
    else this.#waiting.set(request, this.#wait(request))
    return request
  }

  /** Lets go of the request's assets. If it is still waiting, its listener hears no more. */
  release(request: Request): void {
    if (!this.#requests.delete(request)) return
    request.isReleased = true
    this.#waiting.delete(request)
    for (const entry of request.entries) this.cache.release(entry)
  }

  async settled(): Promise<void> {
    const arrivals = (): Promise<void>[] => [...this.#waiting.values()].filter((arrival) => arrival !== null)
    while (arrivals().length > 0) await Promise.all(arrivals())
  }

  /** Rejects `outcome`. Unless someone waits for that, the next frame reports the error. */
  fail<T>(error: unknown, outcome?: Outcome<T>): void {
    outcome?.reject(error)
    this.#failures.push({ error, outcome: outcome as Outcome<never> | undefined })
  }

  /** Call only inside `contain`. */
  reportFailures(): void {
    if (this.#failures.length === 0) return
    for (const { error, outcome } of this.#failures.splice(0)) if (!outcome?.isAwaited) reportError(error)
  }

  stop(reason: Error): void {
    const unfinished = [...this.#waiting.keys()]
    for (const request of this.#requests) this.release(request)
    this.cache.unpinAll()
    for (const { listener } of unfinished) listener.onFailed(reason)
  }

  async #wait(request: Request): Promise<void> {
    const { entries, listener } = request
    const id = this.#nextId++
    let land = (): void => {
      for (const entry of entries) for (const part of entry.closure()) part.hasLanded = part.loaded !== undefined
      listener.onLoaded(request)
    }
    this.#announce(request, 0)
    try {
      const missing = entries.filter((entry) => !entry.hasLanded)
      await Promise.all(missing.map((entry) => entry.done.then(() => this.#announce(request, 1))))
    } catch (error) {
      land = () => {
        this.release(request)
        listener.onFailed(error)
      }
    }
    if (request.isReleased) return
    await this.gate(id, () => {
      const isWanted = this.#waiting.delete(request)
      if (isWanted) land()
      return isWanted
    })
    if (this.#waiting.has(request)) this.#waiting.set(request, null)
  }

  #announce(request: Request, newlyLoaded: number): void {
    request.loaded += newlyLoaded
    try {
      if (!request.isReleased) request.listener.onProgress?.(request.loaded / request.entries.length)
    } catch (error) {
      this.fail(error)
    }
  }
}

export const LOADER: Token<Loader> = /* @__PURE__ */ new Token('asset loader')
