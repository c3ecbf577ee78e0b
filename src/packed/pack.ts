// Packs by replay. Each node gets a twin, made as `instantiate` would make it; whatever must then be done to the twin to
// make it equal is what the scene stores. So defaults, base scenes and constructors' children need no rules of their own.
import { assetOfValue } from '../assets/asset.ts'
import { FRAME } from '../canvas/texture.ts'
import type { SubViewport } from '../canvas/sub-viewport.ts'
import { show } from '../checks.ts'
import { reasonOf } from '../errors.ts'
import { Node, type NodeClass, recordOf } from '../scene/node.ts'
import { alive, nodeError, pathOf } from '../scene/record.ts'
import { RECORD } from '../scene/symbols.ts'
import { Viewport } from '../scene/viewport.ts'
import { SceneBuilder } from './builder.ts'
import { methodConnectionsOf } from './connections.ts'
import { sourceSceneOf } from './instantiate.ts'
import type { PackedScene } from './packed-scene.ts'
import { extraProperties, readProperty, requireSetter, savedPropertiesOf } from './properties.ts'
import { STATE } from './state.ts'
import { isSameValue, leavesOf, mapValue, NodeReference } from './values.ts'

const holdsNode = (value: unknown): boolean => leavesOf(value).some((leaf) => leaf instanceof Node)

/** What only a constructor can set. */
function constructorOptionsOf(node: Node): object | undefined {
  if (!(node instanceof Viewport && 'texture' in node)) return undefined
  const { designSize, pixelArt, texture } = node as SubViewport
  const { texels, width } = texture[FRAME]()
  return { width: designSize.x, height: designSize.y, pixelArt, resolution: texels.width / width }
}

/** Skips bases that are in no file, so that packing an instance again and again makes no chain of scenes. */
function baseFor(root: Node): PackedScene | null {
  let base = sourceSceneOf(root)
  while (base && !assetOfValue.has(base)) {
    const { nodes, values } = base[STATE]
    if (nodes[0].instance === undefined) break
    base = values[nodes[0].instance] as PackedScene
  }
  return base
}

class Packer {
  readonly #root: Node
  readonly #builder = new SceneBuilder()
  readonly #rows = new Map<Node, number>()
  readonly #twins = new Map<Node, Node>()
  /** The twins that no other twin made. */
  readonly #made: Node[] = []
  /** The nodes whose state is saved, each with its properties that hold nodes. */
  readonly #saved = new Map<Node, string[]>()
  readonly #isTwin = (node: object, twin: object): boolean => this.#twins.get(node as Node) === twin

  constructor(root: Node) {
    this.#root = root
  }

  run(base: PackedScene | null): PackedScene {
    try {
      this.#add(this.#root, base)
      this.#visit(this.#root)
      for (const [node, keys] of this.#saved) this.#saveLinks(node, keys)
      return this.#builder.build()
    } finally {
      for (const twin of this.#made) twin.free()
    }
  }

  #isOwned({ owner }: Node): boolean {
    return owner === this.#root || (owner !== null && this.#saved.has(owner) && sourceSceneOf(owner) !== null)
  }

  #add(node: Node, source: PackedScene | null): void {
    const parent = node === this.#root ? null : this.#rowOf(node.parent!)
    const placement = { parent, name: node.name.startsWith('@') ? undefined : node.name }
    const type = node.constructor as new (options?: object) => Node
    const options = constructorOptionsOf(node)
    const twin = this.#attempt(node, 'its class, which must work with no arguments', () =>
      source ? source.instantiate() : options ? new type(options) : new type(),
    )
    this.#made.push(twin)
    this.#twins.set(node, twin)
    const builder = this.#builder
    this.#rows.set(node, source ? builder.addInstance(source, placement) : builder.addNode(type, placement, options))
  }

  /** A node that something else makes gets its record only once there is something to say about it. */
  #rowOf(node: Node): number {
    if (!this.#rows.has(node)) this.#rows.set(node, this.#builder.findNode(this.#rowOf(node.parent!), node.name))
    return this.#rows.get(node)!
  }

  #visit(node: Node): void {
    const twin = this.#twins.get(node)!
    this.#saveProperties(node, twin)
    for (const group of node.getGroups()) if (!twin.isInGroup(group)) this.#builder.addToGroup(this.#rowOf(node), group)
    if (node.childCount + twin.childCount > 0) this.#saveChildren(node, twin)
  }

  #saveChildren(node: Node, twin: Node): void {
    const matched = this.#matchChildren(node, twin)
    for (const child of twin.children) {
      if (child.owner && !matched.has(child)) this.#builder.removeNode(this.#rowOf(node), child.name)
    }
    const kept = node.children.filter((child) => this.#twins.has(child) || this.#isOwned(child))
    const isInOrder = [...matched.values()].every((child, index) => kept[index] === child)
    kept.forEach((child, index) => {
      const isNew = !this.#twins.has(child)
      if (isNew) this.#add(child, sourceSceneOf(child))
      if (!isInOrder) this.#builder.setIndex(this.#rowOf(child), index)
      if (!this.#isOwned(child)) return this.#matchBranch(child)
      const owner = child.owner!
      const hasOwner = isNew ? owner === this.#root : this.#twins.get(child)!.owner === this.#twins.get(owner)
      if (!hasOwner) this.#builder.setOwner(this.#rowOf(child), this.#rowOf(owner))
      this.#visit(child)
    })
  }

  /** Pairs the children that the twin came with and the node still has. Returns the node's, by the twin's. */
  #matchChildren(node: Node, twin: Node): Map<Node, Node> {
    const matched = new Map<Node, Node>()
    for (const theirs of twin.children) {
      const ours = node.getNodeOrNull(theirs.name)
      if (ours?.constructor !== theirs.constructor || sourceSceneOf(ours) !== sourceSceneOf(theirs)) continue
      this.#twins.set(ours, theirs)
      matched.set(theirs, ours)
    }
    return matched
  }

  #matchBranch(node: Node): void {
    for (const child of this.#matchChildren(node, this.#twins.get(node)!).values()) this.#matchBranch(child)
  }

  #saveProperties(node: Node, twin: Node): void {
    const changes = new Map<string, unknown>()
    const links = new Set<string>()
    const compare = (key: string): void => {
      const value = readProperty(node, key)
      if (isSameValue(value, readProperty(twin, key))) return
      if (holdsNode(value)) return void links.add(key)
      changes.delete(key)
      changes.set(key, this.#snapshot(value))
      requireSetter(twin, key).call(twin, this.#snapshot(value))
    }
    const keys = [...savedPropertiesOf(node.constructor as NodeClass), ...extraProperties.keys()]
    const compareAll = (): void => keys.forEach((key) => this.#attempt(node, `"${key}"`, () => compare(key)))
    compareAll()
    // One setter may have moved another property, as a range's minimum moves its value.
    if (changes.size > 0) compareAll()
    for (const [key, value] of changes) this.#builder.set(this.#rowOf(node), key, value)
    this.#saved.set(node, [...links])
  }

  /** Saves what refers to other nodes, all of which have their twins by now. */
  #saveLinks(node: Node, keys: readonly string[]): void {
    const twin = this.#twins.get(node)!
    for (const key of keys) {
      const value = readProperty(node, key)
      if (isSameValue(value, readProperty(twin, key), this.#isTwin)) continue
      this.#attempt(node, `"${key}"`, () => this.#builder.set(this.#rowOf(node), key, this.#snapshot(value)))
    }
    const supplied = methodConnectionsOf(twin)
    for (const { signal, target, method, options } of methodConnectionsOf(node)) {
      const match = supplied.findIndex(
        (theirs) => theirs.signal === signal && theirs.method === method && this.#isTwin(target, theirs.target),
      )
      if (match >= 0) supplied.splice(match, 1)
      // A connection to a node outside the branch belongs to a scene further up.
      if (match >= 0 || (target !== this.#root && !this.#root.isAncestorOf(target))) continue
      this.#attempt(node, `the connection of "${signal}"`, () => {
        const settings = this.#snapshot(options) as typeof options
        this.#builder.connect(this.#rowOf(node), signal, this.#rowOfSaved(target), method, settings)
      })
    }
  }

  #rowOfSaved(node: Node): number {
    if (this.#twins.has(node)) return this.#rowOf(node)
    const remedy = "Set that node's owner, or leave the property out with saveProperties()."
    throw new Error(`It refers to "${pathOf(node[RECORD])}", which the scene does not save. ${remedy}`)
  }

  #snapshot(value: unknown): unknown {
    return mapValue(value, (leaf) => {
      if (leaf instanceof Node) return leaf.isFreed ? null : new NodeReference(this.#rowOfSaved(leaf))
      if (typeof leaf !== 'function' || leaf.prototype instanceof Node) return leaf
      throw new Error(`It holds ${show(leaf)}. Leave it out with saveProperties().`)
    })
  }

  #attempt<T>(node: Node, what: string, work: () => T): T {
    try {
      return work()
    } catch (cause) {
      throw Object.assign(nodeError(node[RECORD], 'NOT_PACKABLE', `cannot save ${what}: ${reasonOf(cause)}`), { cause })
    }
  }
}

export function pack(root: Node, inherit: boolean): PackedScene {
  alive(recordOf(root))
  return new Packer(root).run(inherit ? baseFor(root) : null)
}
