import type { NodeClass } from '../scene/node.ts'
import type { MethodConnectOptions } from './connections.ts'
import type { LeftOut } from './left-out.ts'
import { PackedScene } from './packed-scene.ts'
import type { ConnectionRow, NodeRow } from './state.ts'
import { isMath } from './values.ts'

/** A list in which each thing stands once. */
class Pool<T> {
  readonly items: T[] = []
  readonly #indices = new Map<unknown, number>()

  add(item: T, key: unknown = item): number {
    if (!this.#indices.has(key)) this.#indices.set(key, this.items.push(item) - 1)
    return this.#indices.get(key)!
  }
}

/** A `Map` takes -0 for 0. */
const signed = (number: number): string => (Object.is(number, -0) ? '-0' : String(number))

function keyOf(value: unknown): unknown {
  if (typeof value === 'string') return `"${value}`
  if (isMath(value)) return value.constructor.name + Object.values(value).map(signed).join()
  return Object.is(value, -0) ? '-0' : value
}

/** Where a new node goes. */
export interface Placement {
  /** Null for the root, which comes first. */
  readonly parent: number | null
  readonly name?: string
}

/**
 * Writes a packed scene without making nodes, for the packer and for importers. Nodes are known by the numbers that it
 * returns; the root is 0. A value may be, or hold, a `NodeReference` or a resource marked with `localToScene`.
 */
export class SceneBuilder {
  readonly #names = new Pool<string>()
  readonly #values = new Pool<unknown>()
  readonly #paths = new Pool<string>()
  readonly #nodes: NodeRow[] = []
  readonly #connections: ConnectionRow[] = []

  /** A new node. `options` is for what only its constructor takes. */
  addNode(type: NodeClass, placement: Placement, options?: object): number {
    return this.#add({ type: this.#value(type), ...(options && { options: this.#value(options) }) }, placement)
  }

  /** An instance of another scene. As the root, it is the base that this scene inherits. */
  addInstance(scene: PackedScene, placement: Placement): number {
    return this.#add({ instance: this.#value(scene) }, placement)
  }

  /** A node that an instance or a constructor has made, to override, connect or add to. A miss is skipped. */
  findNode(from: number, path: string): number {
    return this.#add({ path: this.#paths.add(path) }, { parent: from })
  }

  /** Frees a node that an instance has made. */
  removeNode(from: number, path: string): void {
    this.#nodes[this.findNode(from, path)].removed = true
  }

  /** Properties are set in this order, except that those which refer to nodes wait until all nodes exist. */
  set(node: number, property: string, value: unknown): void {
    const properties = (this.#nodes[node].properties ??= [])
    properties.push(this.#names.add(property), this.#value(value))
  }

  addToGroup(node: number, group: string): void {
    const groups = (this.#nodes[node].groups ??= [])
    groups.push(this.#names.add(group))
  }

  /** Moves the node among the siblings that exist by its turn. */
  setIndex(node: number, index: number): void {
    this.#nodes[node].index = index
  }

  /** New nodes belong to the root unless this says otherwise. */
  setOwner(node: number, owner: number): void {
    this.#nodes[node].owner = owner
  }

  connect(source: number, signal: string, target: number, method: string, options?: MethodConnectOptions): void {
    const row = { source, signal: this.#names.add(signal), target, method: this.#names.add(method) }
    this.#connections.push(options ? { ...row, options: this.#value(options) } : row)
  }

  /** `leftOut` is what an importer's file has and the scene will not. */
  build(leftOut: readonly LeftOut[] = []): PackedScene {
    const pools = { names: this.#names.items, values: this.#values.items, paths: this.#paths.items }
    return new PackedScene({ ...pools, nodes: this.#nodes, connections: this.#connections }, leftOut)
  }

  #value(value: unknown): number {
    return this.#values.add(value, keyOf(value))
  }

  #add(row: NodeRow, { parent, name }: Placement): number {
    if (parent !== null) row.parent = parent
    if (name) row.name = this.#names.add(name)
    return this.#nodes.push(row) - 1
  }
}
