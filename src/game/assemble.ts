import { canvasModule } from '../canvas/module.ts'
import { invalid } from '../checks.ts'
import { hitboxesModule } from '../hitboxes/module.ts'
import { loadKernel } from '../kernel/index.ts'
import { layersModule } from '../layers/module.ts'
import { ModuleHost } from '../modules/module-host.ts'
import type { Module, PlatformName } from '../modules/module.ts'
import { Autoloads } from '../modules/registry.ts'
import { Node } from '../scene/node.ts'
import { SceneTree } from '../scene/scene-tree.ts'
import { Scene } from '../scene/scene.ts'
import { contain } from '../scene/script-calls.ts'
import { CORE } from '../scene/symbols.ts'
import { startTree } from '../scene/tree-lifetime.ts'
import { Viewport } from '../scene/viewport.ts'
import { scenesModule } from '../scenes/module.ts'
import { checkSceneClass, type NamedAutoload, SceneSwitcher } from '../scenes/scene-switcher.ts'
import { timeModule } from '../time/module.ts'
import { Game } from './game.ts'
import type { GameOptions } from './options.ts'

/** What a platform brings to a game. */
export interface Platform {
  readonly name: PlatformName
  readonly defaultSeed: number
  /** The built-in modules, made with this platform's back ends. */
  readonly modules: readonly Module[]
}

/** Starts the kernel, the modules, the autoloads and the first scene. If any fails, nothing is left running. */
export async function assembleGame<Main extends Scene>(
  options: GameOptions<Main>,
  platform: Platform,
): Promise<Game<Main>> {
  const { main = Scene, seed = platform.defaultSeed, modules = [], autoloads = [] } = options
  checkSceneClass('main', main)
  if (!Array.isArray(modules as unknown)) throw invalid('modules', 'an array', modules)
  if (!Array.isArray(autoloads as unknown)) throw invalid('autoloads', 'an array', autoloads)
  for (const type of autoloads) {
    if (type !== Node && !(type?.prototype instanceof Node)) throw invalid('An autoload', 'a class of node', type)
  }
  const kernel = await loadKernel(options.kernel)
  const root = new Viewport(options.viewport)
  root.name = 'root'
  const tree = new SceneTree(root, seed)
  const host = new ModuleHost(tree, platform.name)
  const game = new Game<Main>(tree, kernel, host)
  try {
    contain(startTree, tree[CORE])
    await host.start([
      canvasModule(),
      scenesModule(),
      timeModule(),
      hitboxesModule(),
      layersModule(options.layers),
      ...platform.modules,
      ...modules,
    ])
    const named = autoloads.map((type): NamedAutoload => [type.name, type])
    await tree.get(SceneSwitcher).start(main, [...host.entries(Autoloads), ...named])
  } catch (error) {
    game.destroy()
    throw error
  }
  return game
}
