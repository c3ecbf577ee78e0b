import { ASSET, type Asset, assetOfValue } from '../assets/asset.ts'
import { isLoadable } from '../assets/collect.ts'
import { LOADER } from '../assets/loader.ts'
import { TextureAsset } from '../assets/texture-asset.ts'
import { Texture } from '../canvas/texture.ts'
import { invalid, show } from '../checks.ts'
import { EngineError, reasonOf } from '../errors.ts'
import type { SceneTree } from '../scene/scene-tree.ts'
import { type Catalog, catalogOf } from './catalog.ts'
import { packedScene } from './from-json.ts'
import { ARRAY_TYPES, FORMAT, MATH_TYPES, type ResourceJson, type SceneJson, VERSION } from './json-format.ts'
import { PackedScene } from './packed-scene.ts'
import { makes } from './resources.ts'
import { pathOfRow, type SceneState, STATE } from './state.ts'
import { isLocal, isObject, isPlain, MOST_NESTING, NodeReference } from './values.ts'

function nameIn(entries: Iterable<[string, unknown]>, wanted: unknown): string | undefined {
  for (const [name, entry] of entries) if (entry === wanted) return name
  return undefined
}

/** The first place where a value is used, for an error. */
function userOf(state: SceneState, value: number): string {
  for (const [row, { type, instance, options, properties = [] }] of state.nodes.entries()) {
    const at = properties.findIndex((index, i) => i % 2 === 1 && index === value)
    if (at > 0) return `"${pathOfRow(state, row)}" cannot save "${state.names[properties[at - 1]]}"`
    if ([type, instance, options].includes(value)) return `"${pathOfRow(state, row)}" cannot be saved`
  }
  const { source, signal } = state.connections.find(({ options }) => options === value)!
  return `"${pathOfRow(state, source)}" cannot save the connection of "${state.names[signal]}"`
}

class Writer {
  readonly resources: ResourceJson[] = []
  readonly #tree: SceneTree
  readonly #catalog: Catalog
  readonly #indices = new Map<object | string, number>()

  constructor(tree: SceneTree) {
    this.#tree = tree
    this.#catalog = catalogOf(tree, { packedScene })
  }

  state(state: SceneState): SceneState {
    const values = state.values.map((value, index) => {
      try {
        return this.#value(value, 0)
      } catch (cause) {
        throw new EngineError('NOT_PACKABLE', `${userOf(state, index)}: ${reasonOf(cause)}`, { cause })
      }
    })
    return { ...structuredClone({ ...state, values: [] }), values }
  }

  #value(value: unknown, depth: number): unknown {
    if (value === null || typeof value === 'string' || typeof value === 'boolean') return value
    if (value === undefined) return { undefined: [] }
    if (Object.is(value, -0)) return { number: ['-0'] }
    if (typeof value === 'number') return Number.isFinite(value) ? value : { number: [String(value)] }
    if (isObject(value)) return this.#object(value, depth)
    const name = nameIn(this.#catalog.classes, value)
    if (name === undefined) throw unregistered(show(value))
    return { class: [name] }
  }

  #object(value: object, depth: number): unknown {
    if (depth > MOST_NESTING) throw new Error(`It holds itself, or is nested more than ${MOST_NESTING} deep.`)
    const list = (members: Iterable<unknown>): unknown[] => Array.from(members, (one) => this.#value(one, depth + 1))
    if (Array.isArray(value)) return list(value)
    if (isPlain(value)) return { object: list(Object.entries(value).flat()) }
    if (value instanceof Map) return { Map: list([...value].flat()) }
    if (value instanceof Set) return { Set: list(value) }
    if (value instanceof NodeReference) return { node: [value.row, value.path] }
    const tag = nameIn(Object.entries({ ...MATH_TYPES, ...ARRAY_TYPES }), value.constructor)
    if (tag) return { [tag]: list(Object.values(value)) }

    const isPart = value instanceof Texture && !(value instanceof TextureAsset)
    if (isLoadable(value) && !isPart) return { resource: [this.#asset(value[ASSET])] }
    const asset = assetOfValue.get(value)
    if (asset) return { loaded: [this.#asset(asset)] }
    if (!this.#indices.has(value)) this.#indices.set(value, this.resources.push(this.#resource(value, list)) - 1)
    return { resource: [this.#indices.get(value)] }
  }

  #resource(value: object, list: (members: Iterable<unknown>) => unknown[]): ResourceJson {
    if (value instanceof PackedScene) return { scene: this.state(value[STATE]) }
    for (const [type, resourceType] of this.#catalog.resources) {
      const args = resourceType.argumentsOf(value)
      if (args) return { type, arguments: list(args), ...(isLocal(value) && { local: true }) }
    }
    throw unregistered(show(value))
  }

  #asset(asset: Asset): number {
    const [name] = [...this.#catalog.assets].find(([, maker]) => makes(maker, asset)) ?? []
    const path = this.#tree.get(LOADER).cache.files.pathFromRoot(asset.path)
    if (name === undefined) throw unregistered(`the function that loads "${path}"`)
    const key = JSON.stringify({ asset: name, path, options: asset.options })
    if (!this.#indices.has(key)) this.#indices.set(key, this.resources.push(JSON.parse(key) as ResourceJson) - 1)
    return this.#indices.get(key)!
  }
}

function unregistered(what: string): Error {
  return new Error(`The game has no name for ${what}. Add it to sceneClasses(), or leave it out with saveProperties().`)
}

/** A packed scene as plain data, with the names that `tree`'s game has registered. */
export function sceneToJson(scene: PackedScene, tree: SceneTree): SceneJson {
  if (!(scene instanceof PackedScene)) throw invalid('The scene', 'a PackedScene', scene)
  const writer = new Writer(tree)
  const state = writer.state(scene[STATE])
  return { format: FORMAT, version: VERSION, resources: writer.resources, ...state }
}
