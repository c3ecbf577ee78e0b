import type { KernelKind } from '../../core/kernel/index.ts'
import type { Module } from '../../core/modules/module.ts'
import type { Node } from '../../core/scene/nodes/node.ts'
import type { Scene, SceneData } from '../../core/scene/nodes/scene.ts'
import type { ViewportOptions } from '../../core/scene/view/viewport.ts'
import type { LayerTable } from '../../graphics/layers/index.ts'
import type { AudioOptions } from '../../services/audio/index.ts'
import type { InputOptions } from '../../services/input/index.ts'
import type { StorageOptions } from '../../services/storage/index.ts'

/** What `createGame` and `startGame` both take. */
export interface GameOptions<Main extends Scene = Scene> {
  /** The first scene: a class, or a packed scene, Godot scene or Tiled map. Default: an empty one. */
  main?: (new () => Main) | SceneData
  /** Seeds `tree.rng` and `tree.fxRng`. Default: 0 headless, and a new one on each start in a page. */
  seed?: number
  /** Features beyond the built-in ones, in any order. */
  modules?: readonly Module[]
  /** Nodes made once, in this order, under the root and before the first scene. */
  autoloads?: readonly (new () => Node)[]
  /** The folder or URL that asset paths start from. Default: the page's folder, or headless the working directory. */
  assetRoot?: string | URL
  /** The design resolution, and how it fills the screen. */
  viewport?: ViewportOptions
  /** The game's named layers, back to front. */
  layers?: LayerTable
  /** Names the game's saves, so that two games on one origin never meet. Storage in a page needs it. */
  id?: string
  /** Actions and their bindings. */
  input?: InputOptions
  /** Buses and the voice limit. */
  audio?: AudioOptions
  /** The version of the game's saves, their migrations, and where they are kept. */
  storage?: StorageOptions
  /** One kernel serves a realm. Default: wasm, or JS where wasm is forbidden. */
  kernel?: KernelKind
}

export const GAME_OPTION_KEYS: readonly (keyof GameOptions)[] = [
  'main',
  'seed',
  'modules',
  'autoloads',
  'assetRoot',
  'viewport',
  'layers',
  'id',
  'input',
  'audio',
  'storage',
  'kernel',
]
