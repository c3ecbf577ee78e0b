import { invalid } from '../../checks.ts'
import { EngineError } from '../../errors.ts'

declare const SERVICE_TYPE: unique symbol

/** Names a service of type `T`, for `context.provide` and `tree.get`. */
export class Token<T> {
  declare readonly [SERVICE_TYPE]?: T
  readonly name: string

  constructor(name: string) {
    this.name = name
  }
}

/** What a service is found by: a token, or its own class. */
export type ServiceKey<T> = Token<T> | (abstract new (...args: never) => T)

/** The types of the services that the tree has a shortcut for, by token name. Each feature adds its own. */
export interface TreeServices {}

/** The type of a shortcut such as `tree.audio`, which is unknown until its feature is imported. */
export type TreeService<Name extends string> = Name extends keyof TreeServices ? TreeServices[Name] : unknown

/** What one game's modules provide. */
export class Services {
  readonly #byKey = new Map<unknown, unknown>()
  readonly #byTokenName = new Map<string, unknown>()

  /** Returns a function that withdraws the service. */
  provide<T>(key: ServiceKey<T>, service: T): () => void {
    const isToken = key instanceof Token
    if (this.#byKey.has(key) || (isToken && this.#byTokenName.has(key.name))) {
      throw new EngineError('DUPLICATE_NAME', `The service "${key.name}" is provided twice. Remove or rename one.`)
    }
    this.#byKey.set(key, service)
    if (isToken) this.#byTokenName.set(key.name, service)
    return () => {
      this.#byKey.delete(key)
      if (isToken) this.#byTokenName.delete(key.name)
    }
  }

  has(key: ServiceKey<unknown>): boolean {
    return this.#byKey.has(key)
  }

  get<T>(key: ServiceKey<T>): T {
    if (this.has(key)) return this.#byKey.get(key) as T
    throw key?.name === undefined ? invalid("A service's key", 'its token or class', key) : missing(key.name)
  }

  named<Name extends string>(name: Name): TreeService<Name> {
    const service = this.#byTokenName.get(name)
    if (service === undefined) throw missing(name)
    return service as TreeService<Name>
  }
}

function missing(name: string): EngineError {
  const remedy =
    name === 'layers'
      ? 'Give the game a layers option.'
      : "Add its module to the game's modules, or name it in your module's needs."
  return new EngineError('MISSING_SERVICE', `No running module provides "${name}". ${remedy}`)
}
