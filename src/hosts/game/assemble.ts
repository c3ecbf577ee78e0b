import { invalid } from '../../core/checks.ts'
import { loadKernel } from '../../core/kernel/index.ts'
import { ModuleHost } from '../../core/modules/module-host.ts'
import type { Module, PlatformName } from '../../core/modules/module.ts'
import { Autoloads } from '../../core/modules/registry.ts'
import { Node } from '../../core/scene/nodes/node.ts'
import { Scene } from '../../core/scene/nodes/scene.ts'
import { CORE } from '../../core/scene/nodes/symbols.ts'
import { contain } from '../../core/scene/scripts/script-calls.ts'
import { SceneTree } from '../../core/scene/tree/scene-tree.ts'
import { startTree } from '../../core/scene/tree/tree-lifetime.ts'
import { Viewport } from '../../core/scene/view/viewport.ts'
import { timeModule } from '../../core/time/module.ts'
import { canvasModule } from '../../graphics/draw-lists/module.ts'
import { layersModule } from '../../graphics/layers/module.ts'
import { scenesModule } from '../../resources/scene-switching/module.ts'
import { checkSceneClass, type NamedAutoload, SceneSwitcher } from '../../resources/scene-switching/scene-switcher.ts'
import { hitboxesModule } from '../../world/hitboxes/module.ts'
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
