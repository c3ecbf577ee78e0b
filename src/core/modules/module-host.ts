import { checkChoice, checkFunction } from '../checks.ts'
import { EngineError, reasonOf } from '../errors.ts'
import { FRAME_PHASES } from '../scene/frame/frame-hooks.ts'
import { CORE } from '../scene/nodes/symbols.ts'
import { callFunction } from '../scene/scripts/script-calls.ts'
import { inGame } from '../scene/scripts/script-scope.ts'
import type { SceneTree } from '../scene/tree/scene-tree.ts'
import { LEVELS, type ModuleLevel } from './levels.ts'
import type { Module, ModuleContext, PlatformName } from './module.ts'
import type { Registry } from './registry.ts'
import { startOrder } from './start-order.ts'

/** Starts one game's modules, and remembers how to undo each step. */
export class ModuleHost {
  readonly #tree: SceneTree
  readonly #platform: PlatformName
  readonly #entries = new Map<Registry<unknown>, Map<string, unknown>>()
  readonly #undo: (() => void)[] = []
  #level: ModuleLevel | null = null

  constructor(tree: SceneTree, platform: PlatformName) {
    this.#tree = tree
    this.#platform = platform
  }

  /** If this rejects, `stop` undoes what had started. */
  async start(modules: readonly Module[]): Promise<void> {
    const contexts = new Map(startOrder(modules, this.#platform).map((module) => [module, this.#contextFor(module)]))
    for (const level of LEVELS) {
      for (const [module, context] of contexts) await this.#startOne(module, context, level)
    }
  }

  /** Call only inside `contain`: a module that throws does not keep the others from stopping. */
  stop(): void {
    for (const undo of this.#undo.splice(0).reverse()) callFunction(undo)
  }

  entries<T>(registry: Registry<T>): Map<string, T> {
    if (!this.#entries.has(registry)) this.#entries.set(registry, new Map())
    return this.#entries.get(registry) as Map<string, T>
  }

  async #startOne(module: Module, context: ModuleContext, level: ModuleLevel): Promise<void> {
    this.#level = level
    try {
      await inGame(this.#tree[CORE], () => module.start?.[level]?.(context))
    } catch (cause) {
      if (cause instanceof EngineError) throw cause
      throw new EngineError('MODULE_FAILED', `The module "${module.name}" failed at "${level}": ${reasonOf(cause)}`, {
        cause,
      })
    } finally {
      this.#level = null
    }
    this.#undo.push(() => module.stop?.[level]?.(context))
  }

  #requireLevel(module: Module, action: string, allowed: readonly ModuleLevel[]): void {
    if (this.#level && allowed.includes(this.#level)) return
    const when = this.#level ? `at the "${this.#level}" level` : 'after its start'
    const remedy = `Move that to ${allowed.map((level) => `start.${level}`).join(' or ')}.`
    throw new EngineError('WRONG_LEVEL', `The module "${module.name}" tried to ${action} ${when}. ${remedy}`)
  }

  #contextFor(module: Module): ModuleContext {
    const { services, hooks } = this.#tree[CORE]
    return {
      tree: this.#tree,
      platform: this.#platform,
      entries: (registry) => this.entries(registry),
      provide: (key, service) => {
        this.#requireLevel(module, `provide "${key.name}"`, ['core', 'servers'])
        this.#undo.push(services.provide(key, service))
        return service
      },
      register: (registry, name, entry) => {
        this.#requireLevel(module, `register the ${registry.kind} "${name}"`, [registry.level])
        const entries = this.entries(registry)
        if (entries.has(name)) {
          const message = `The module "${module.name}" registers a second ${registry.kind} "${name}". Rename one.`
          throw new EngineError('DUPLICATE_NAME', message)
        }
        entries.set(name, entry)
        this.#undo.push(() => entries.delete(name))
      },
      onFrame: (phase, hook) => {
        this.#requireLevel(module, 'add a frame hook', ['servers', 'scene'])
        this.#undo.push(hooks.add(checkChoice('A frame phase', phase, FRAME_PHASES), checkFunction('A hook', hook)))
      },
      onStop: (cleanup) => {
        this.#requireLevel(module, 'add a clean-up', LEVELS)
        this.#undo.push(checkFunction('A clean-up', cleanup))
      },
    }
  }
}
