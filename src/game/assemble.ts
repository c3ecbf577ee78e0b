import { canvasModule } from '../canvas/module.ts'
import { invalid } from '../checks.ts'
import { loadKernel } from '../kernel/index.ts'
import { ModuleHost } from '../modules/module-host.ts'
import type { Module, PlatformName } from '../modules/module.ts'
import { Autoloads } from '../modules/registry.ts'
import type { Node } from '../scene/node.ts'
import { SceneTree } from '../scene/scene-tree.ts'
import { Scene } from '../scene/scene.ts'
import { contain } from '../scene/script-calls.ts'
import { CORE } from '../scene/symbols.ts'
import { startTree } from '../scene/tree-lifetime.ts'
import { Viewport } from '../scene/viewport.ts'
import { scenesModule } from '../scenes/module.ts'
import { spritesModule } from '../sprites/module.ts'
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
  if (main !== Scene && !(main?.prototype instanceof Scene)) throw invalid('main', 'a class that extends Scene', main)
  const kernel = await loadKernel(options.kernel)
  const root = new Viewport(options.viewport)
  root.name = 'root'
  const tree = new SceneTree(root, seed)
  const host = new ModuleHost(tree, platform.name)
  const game = new Game<Main>(tree, kernel, host)
  try {
    contain(startTree, tree[CORE])
    await host.start([canvasModule(), scenesModule(), spritesModule(), timeModule(), ...platform.modules, ...modules])
    for (const [name, Autoload] of host.entries(Autoloads)) addNamed(root, new Autoload(), name)
    for (const Autoload of autoloads) addNamed(root, new Autoload(), Autoload.name)
    addNamed(root, (tree[CORE].currentScene = new main()), main.name)
  } catch (error) {
    game.destroy()
    throw error
  }
  return game
}

function addNamed(root: Node, node: Node, name: string): void {
  if (!node.name && name) node.name = name
  root.add(node)
}
