import type { FrameHook, FramePhase } from '../scene/frame/frame-hooks.ts'
import type { SceneTree } from '../scene/tree/scene-tree.ts'
import type { ServiceKey } from '../scene/tree/services.ts'
import type { Registry } from './registry.ts'
import type { ModuleLevel } from './levels.ts'

/** Where a game runs: `startGame` is `'browser'`, and `createGame` is `'headless'`. */
export type PlatformName = 'browser' | 'headless'

/** A feature that a game can have. Keep its state in services, so that one module object can serve many games. */
export interface Module {
  /** Unique in a game. It breaks ties in the start order. */
  readonly name: string
  /** The names of the modules that must start each level before this one does. Default none. */
  readonly needs?: readonly string[]
  /** Where it can run. Elsewhere it is left out. Default: everywhere. */
  readonly platforms?: readonly PlatformName[]
  /** What it does as each level starts. Every module finishes a level before any starts the next. */
  readonly start?: { readonly [Level in ModuleLevel]?: (context: ModuleContext) => void | Promise<void> }
  /** What it does as each level stops, in the exact reverse of the start order. */
  readonly stop?: { readonly [Level in ModuleLevel]?: (context: ModuleContext) => void }
}

/** A module's handle on its game. What it adds here is taken away again when that level stops. */
export interface ModuleContext {
  /** The game's tree. It has only its root until every level has started. */
  readonly tree: SceneTree
  /** Where the game runs. */
  readonly platform: PlatformName
  /** Makes a service available as `tree.get(key)`, and returns it. At `core` or `servers`. */
  provide<T>(key: ServiceKey<T>, service: T): T
  /** Adds a named entry, such as a node class or an asset format, at the registry's level. */
  register<T>(registry: Registry<T>, name: string, entry: NoInfer<T>): void
  /** A registry's entries, by name, in the order registered. The map is live. */
  entries<T>(registry: Registry<T>): ReadonlyMap<string, T>
  /** Runs `hook` at a point of every frame, after those added earlier. At `servers` or `scene`. */
  onFrame(phase: FramePhase, hook: FrameHook): void
  /** Runs `cleanup` when the level that is now starting stops, or if its start fails. */
  onStop(cleanup: () => void): void
}
