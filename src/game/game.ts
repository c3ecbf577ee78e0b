import { checkInteger, checkNumber } from '../checks.ts'
import { EngineError } from '../errors.ts'
import type { KernelKind } from '../kernel/index.ts'
import type { ModuleHost } from '../modules/module-host.ts'
import { STEP_RATE } from '../scene/clock.ts'
import { runFrame } from '../scene/frame.ts'
import type { SceneTree } from '../scene/scene-tree.ts'
import type { Scene } from '../scene/scene.ts'
import { contain, isRunningScripts } from '../scene/script-calls.ts'
import { CORE } from '../scene/symbols.ts'
import { emptyTree, endTree } from '../scene/tree-lifetime.ts'

/** A running game. `Main` is the class of its first scene. */
export class Game<Main extends Scene = Scene> {
  /** The game's nodes, time and services. */
  readonly tree: SceneTree
  /** The kernel in use. */
  readonly kernel: KernelKind
  readonly #modules: ModuleHost
  #destroyRequested = false

  /** Made by `createGame` and `startGame`. */
  constructor(tree: SceneTree, kernel: KernelKind, modules: ModuleHost) {
    this.tree = tree
    this.kernel = kernel
    this.#modules = modules
  }

  /** The current scene, typed as the first one. Throws if there is none. */
  get scene(): Main {
    const scene = this.tree.currentScene
    if (!scene) throw new EngineError('NOT_IN_TREE', 'The game has no current scene. Read tree.currentScene to check.')
    return scene as Main
  }

  /** Whether `destroy` has been called. */
  get isDestroyed(): boolean {
    return this.#destroyRequested
  }

  /** Runs frames of 1/60 s, each with one physics step. In a page it draws them too. */
  step(frames = 1): void {
    checkInteger('The number of frames', frames, 0)
    for (let i = 0; i < frames && (i === 0 || !this.isDestroyed); i++) this.advance(1 / STEP_RATE)
  }

  /** Runs one displayed frame of this real length. If scripts threw, it finishes the frame and then throws. */
  advance(seconds: number): void {
    checkNumber("A frame's length", seconds, 0)
    if (this.isDestroyed) throw new EngineError('GAME_DESTROYED', 'This game has been destroyed. Start a new one.')
    if (isRunningScripts()) {
      throw new EngineError('REENTRANT_STEP', 'A game cannot be stepped from a script. Step it from outside the tree.')
    }
    const core = this.tree[CORE]
    contain(() => {
      core.stepping = true
      try {
        runFrame(core, seconds)
      } finally {
        core.stepping = false
        if (this.isDestroyed) this.#tearDown()
      }
    })
  }

  /** Frees every node and stops every module. Called from a script, it waits until the engine has finished its work. */
  destroy(): void {
    if (this.isDestroyed) return
    this.#destroyRequested = true
    if (!isRunningScripts()) contain(() => this.#tearDown())
    else if (!this.tree[CORE].stepping) queueMicrotask(() => contain(() => this.#tearDown()))
  }

  #tearDown(): void {
    emptyTree(this.tree[CORE])
    this.#modules.stop()
    endTree(this.tree[CORE])
  }
}
