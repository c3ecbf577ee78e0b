import type { NodeClass } from '../../core/scene/nodes/node.ts'
import type { MethodConnectOptions } from './connections.ts'
import type { ConnectionRow, NodeRow, SceneState, StoredScene } from './state.ts'
import { isCollection, isLocal, isMath, isPlain } from './values/stored-values.ts'

const MOST_POOLED_MEMBERS = 8

/** A list in which each thing stands once. */
class UniqueList<T> {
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
  // Most nodes of a class have the same few small lists and objects among their defaults.
  if (isCollection(value) && !isLocal(value) && (isPlain(value) || Array.isArray(value))) {
    const keys = Object.keys(value).length <= MOST_POOLED_MEMBERS ? Object.entries(value).flat().map(keyOf) : [value]
    if (keys.every((key) => typeof key === 'string')) return `${isPlain(value) ? '{' : '['}${JSON.stringify(keys)}`
  }
  if (typeof value === 'number') return signed(value)
  return value === null || typeof value === 'boolean' ? String(value) : value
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
  readonly #names = new UniqueList<string>()
  readonly #values = new UniqueList<unknown>()
  readonly #paths = new UniqueList<string>()
  readonly #nodes: NodeRow[] = []
  readonly #connections: ConnectionRow[] = []

  /** A new node. `options` is for what only its constructor takes. */
  addNode(type: NodeClass, placement: Placement, options?: object): number {
    return this.#add({ type: this.#value(type), ...(options && { options: this.#value(options) }) }, placement)
  }

  /** An instance of another scene. As the root, it is the base that this scene inherits. */
  addInstance(scene: StoredScene, placement: Placement): number {
    return this.#add({ instance: this.#value(scene) }, placement)
  }

  /** A node that an instance or a constructor has made, to override, connect or add to. A miss is skipped. */
  findNode(from: number, path: string, field?: string): number {
    return this.#add({ path: this.#paths.add(path), ...(field && { field: this.#names.add(field) }) }, { parent: from })
  }

  /** A node that `maker` adds as it enters a tree or is readied. Everything about it waits until the root is ready. */
  findMadeNode(parent: number, maker: number, serial: number): number {
    return this.#add({ madeBy: maker, serial }, { parent })
  }

  /** Has a new node's record first look for one that `maker` has added. */
  setMaker(node: number, maker: number, serial: number): void {
    Object.assign(this.#nodes[node], { madeBy: maker, serial })
  }

  setWasReady(): void {
    this.#nodes[0].wasReady = true
  }

  setMadeCount(node: number, count: number): void {
    this.#nodes[node].made = count
  }

  /** Frees a node that an instance or a constructor has made. */
  removeNode(from: number, path: string, field?: string, afterReady = false): void {
    this.#nodes[this.findNode(from, path, field)].removed = afterReady ? 'afterReady' : true
  }

  /** Properties are set in this order, except that those which refer to nodes wait until all nodes exist. */
  set(node: number, property: string, value: unknown): void {
    ;(this.#nodes[node].properties ??= []).push(...this.#pair(property, value))
  }

  setAfterReady(node: number, property: string, value: unknown): void {
    ;(this.#nodes[node].afterReady ??= []).push(...this.#pair(property, value))
  }

  /** Nodes with equal defaults share one list. */
  setDefaults(node: number, defaults: readonly (readonly [property: string, value: unknown])[]): void {
    const pairs: number[] = []
    for (const [property, value] of defaults) pairs.push(this.#names.add(property), this.#value(value))
    this.#nodes[node].defaults = this.#values.add(pairs, `defaults ${pairs.join()}`)
  }

  addToGroup(node: number, group: string): void {
    ;(this.#nodes[node].groups ??= []).push(this.#names.add(group))
  }

  removeFromGroup(node: number, group: string): void {
    ;(this.#nodes[node].leftGroups ??= []).push(this.#names.add(group))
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

  disconnect(source: number, signal: string, target: number, method: string): void {
    this.connect(source, signal, target, method)
    this.#connections.at(-1)!.removed = true
  }

  /** What `new PackedScene` takes. */
  get state(): SceneState {
    const pools = { names: this.#names.items, values: this.#values.items, paths: this.#paths.items }
    return { ...pools, nodes: this.#nodes, connections: this.#connections }
  }

  #pair(property: string, value: unknown): [name: number, value: number] {
    return [this.#names.add(property), this.#value(value)]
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
