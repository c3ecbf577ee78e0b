// Packs by replay. Each node gets a twin, made as `instantiate` would make it; whatever must then be done to the twin to
// make it equal is what the scene stores. So defaults, base scenes and constructors' children need no rules of their own.
import { optionsOf } from '../../../core/properties/declare.ts'
import { isBuiltIn, lineageOf, propertyOf, prototypeOf } from '../../../core/properties/table.ts'
import { Node, recordOf } from '../../../core/scene/nodes/node.ts'
import { alive, coreOf, nodeError, pathOf } from '../../../core/scene/nodes/record.ts'
import { RECORD } from '../../../core/scene/nodes/symbols.ts'
import { assetOfValue } from '../../../resources/assets/asset.ts'
import { SceneBuilder } from '../builder.ts'
import { methodConnectionsOf } from '../connections.ts'
import { instantiateAlone, sourceOf } from '../instancing/instantiate.ts'
import { planOf } from '../instancing/plan.ts'
import { type LeftOut, warnOfLeftOut } from '../left-out.ts'
import { type SceneState, STATE, type StoredScene } from '../state.ts'
import { memberAt } from '../values/live-values.ts'
import { Counterparts, type Home } from './counterparts.ts'
import { attempt, NodeState, type StateContext } from './node-state.ts'
import { Snapshots } from './snapshot.ts'

/** The key of the state that only a node's constructor can set. */
const CONSTRUCTOR_OPTIONS = 'node:options'

/** Whether the instance has yet to get a part of its state. */
function awaitsReady(node: Node): boolean {
  const source = sourceOf(node)
  return source !== null && !node.isNodeReady && planOf(source).waitsForReady
}

/** Skips bases that are in no file, so that packing an instance again and again makes no chain of scenes. */
function baseFor(root: Node): StoredScene | null {
  let base = sourceOf(root)
  while (base && !assetOfValue.has(base) && (root.isNodeReady || !planOf(base).hasOwnWait)) {
    const { nodes, values } = base[STATE]
    if (nodes[0].instance === undefined) break
    base = values[nodes[0].instance] as StoredScene
  }
  return base
}

/** Whether a node's constructor may give another result next time. */
function canVary(node: Node): boolean {
  const isFixed = (prototype: object): unknown => isBuiltIn(prototype) || optionsOf.get(prototype)?.fixedDefaults
  return !lineageOf(prototypeOf(node)).slice(1).every(isFixed)
}

const hasSetUp = ({ enterTree, ready }: Node): boolean =>
  enterTree !== Node.prototype.enterTree || ready !== Node.prototype.ready
const makerOf = (node: Node): Node | undefined => node[RECORD].addedBy?.node

/** What a `PackedScene` is made from. */
export interface Packed {
  readonly state: SceneState
  readonly leftOut: readonly LeftOut[]
}

class Packer {
  readonly #root: Node
  readonly #builder = new SceneBuilder()
  readonly #counterparts = new Counterparts()
  readonly #rows = new Map<Node, number>()
  readonly #twins = new Map<Node, Node>()
  /** How a copy finds the nodes that its constructors and inner scenes make. */
  readonly #foundAs = new Map<Node, { name: string; field: string | undefined }>()
  /** The twins that no other twin made. */
  readonly #made: Node[] = []
  readonly #saved = new Map<Node, NodeState>()
  /** The nodes that a copy has only once it is ready: those that `enterTree` or `ready` adds, and their branches. */
  readonly #late = new Set<Node>()
  /** The children that no constructor made, and that some node added as it was set up. */
  #undecided: Node[] = []
  readonly #leftOut: LeftOut[] = []
  /** The part of `#leftOut` that no copy will have in any form. */
  readonly lost: LeftOut[] = []

  constructor(root: Node) {
    this.#root = root
  }

  run(base: StoredScene | null): Packed {
    try {
      this.#add(this.#root, base)
      this.#visit(this.#root, false)
      this.#placeMadeNodes()
      this.#writeStates()
      return { state: this.#builder.state, leftOut: this.#leftOut }
    } finally {
      for (const twin of this.#made) twin.free()
      this.#counterparts.dispose()
    }
  }

  // Which nodes there are

  #isOwned({ owner }: Node): boolean {
    return owner === this.#root || (owner !== null && this.#saved.has(owner) && sourceOf(owner) !== null)
  }

  #isInBranch(node: Node | undefined): node is Node {
    return node !== undefined && (node === this.#root || this.#root.isAncestorOf(node))
  }

  #isKnown(node: Node): boolean {
    return this.#twins.has(node) || this.#late.has(node)
  }

  #add(node: Node, source: StoredScene | null): void {
    const parent = node === this.#root ? null : this.#rowOf(node.parent!)
    const placement = { parent, name: node.name.startsWith('@') ? undefined : node.name }
    const type = node.constructor as new (options?: object) => Node
    const options = propertyOf(node, CONSTRUCTOR_OPTIONS)?.read!.call(node) as object | undefined
    const twin = attempt(node, 'its class, which must work with no arguments', () =>
      source ? instantiateAlone(source) : options ? new type(options) : new type(),
    )
    this.#made.push(twin)
    this.#twins.set(node, twin)
    const builder = this.#builder
    const row = source ? builder.addInstance(source, placement) : builder.addNode(type, placement, options)
    this.#rows.set(node, row)
    // This scene then says all that the source would have restored once it was ready.
    if (source && node.isNodeReady && planOf(source).waitsForReady) builder.setMadeCount(row, 0)
  }

  /** A node that something else makes gets its record only once there is something to say about it. */
  #rowOf(node: Node): number {
    let row = this.#rows.get(node)
    if (row === undefined) {
      const [parent, found] = [this.#rowOf(node.parent!), this.#foundAs.get(node)]
      row = found
        ? this.#builder.findNode(parent, found.name, found.field)
        : this.#builder.findMadeNode(parent, this.#rowOf(makerOf(node)!), node[RECORD].addedAs)
      this.#rows.set(node, row)
    }
    return row
  }

  /** With `mayVary`, a script has had a hand in making the node. */
  #visit(node: Node, mayVary: boolean): void {
    const twin = this.#twins.get(node)!
    const builder = this.#builder
    if (node !== this.#root && this.#late.has(node.parent!)) this.#late.add(node)
    mayVary ||= canVary(node) || this.#late.has(node)
    this.#saved.set(node, new NodeState(node, twin, mayVary, this.#counterparts))
    for (const group of node.getGroups()) if (!twin.isInGroup(group)) builder.addToGroup(this.#rowOf(node), group)
    for (const group of twin.getGroups()) if (!node.isInGroup(group)) builder.removeFromGroup(this.#rowOf(node), group)
    if (node.isNodeReady && hasSetUp(node)) builder.setWasReady()
    this.#noteMadeCount(node)
    if (node.childCount + twin.childCount > 0) this.#saveChildren(node, twin, mayVary)
  }

  #noteMadeCount(node: Node): void {
    const count = node[RECORD].family?.addedInSetUp ?? 0
    if (count > 0) this.#builder.setMadeCount(this.#rowOf(node), count)
  }

  #saveChildren(node: Node, twin: Node, mayVary: boolean): void {
    const matched = this.#matchChildren(node, twin)
    const kept = node.children.filter((child) => this.#twins.has(child) || this.#keeps(child))
    const isInOrder = matched.every((child, index) => kept[index] === child)
    kept.forEach((child, index) => {
      const isNew = !this.#twins.has(child)
      if (isNew) this.#add(child, sourceOf(child))
      if (!isInOrder) this.#builder.setIndex(this.#rowOf(child), index)
      this.#saveOwner(child, isNew)
      this.#visit(child, mayVary && !isNew)
    })
  }

  /** Whether a child that no constructor made gets a record of its own now. */
  #keeps(child: Node): boolean {
    if (this.#isInBranch(makerOf(child))) this.#undecided.push(child)
    else if (this.#isOwned(child)) return true
    else this.#lose(child)
    return false
  }

  #lose(node: Node): void {
    this.#leaveOut(node, 'It has no owner in the branch, so it and its children are not saved. Set its owner.')
    this.lost.push(this.#leftOut.at(-1)!)
  }

  #leaveOut(node: Node, message: string): void {
    this.#leftOut.push({ file: pathOf(node[RECORD]), message })
  }

  #saveOwner(node: Node, isNew: boolean): void {
    const { owner } = node
    if (!owner || !this.#isOwned(node)) return
    const hasOwner = isNew ? owner === this.#root : this.#twins.get(node)!.owner === this.#twins.get(owner)
    if (!hasOwner) this.#builder.setOwner(this.#rowOf(node), this.#rowOf(owner))
  }

  /** Pairs the children that the twin came with, and removes those that the node has lost. Returns the node's. */
  #matchChildren(node: Node, twin: Node): Node[] {
    if (twin.childCount === 0) return []
    const byName = new Map(node.children.map((child) => [child.name, child]))
    const fields = new Map<unknown, string>(Object.entries(twin).map(([key, value]) => [value, key]))
    return twin.children.flatMap((theirs) => {
      const { name } = theirs
      // A field's name outlasts minification and new siblings, which a generated name does not.
      const field = name.startsWith('@') && !theirs.owner ? fields.get(theirs) : undefined
      // One that has been renamed is still in the field that the constructor gave it.
      const ours: unknown = byName.get(name) ?? (fields.has(theirs) && Reflect.get(node, fields.get(theirs)!))
      const isAlike = ours instanceof Node && ours.constructor === theirs.constructor && ours.parent === node
      if (!isAlike || this.#twins.has(ours) || sourceOf(ours) !== sourceOf(theirs)) {
        // It may be `ready` that frees or moves it, and then expects it to be there.
        this.#builder.removeNode(this.#rowOf(node), name, field, node.isNodeReady && !theirs.owner)
        theirs.free()
        return []
      }
      this.#twins.set(ours, theirs)
      this.#foundAs.set(ours, { name, field })
      if (ours.name !== name && !ours.name.startsWith('@')) this.#builder.set(this.#rowOf(ours), 'name', ours.name)
      return [ours]
    })
  }

  /** A copy's `ready` adds these again, if it has their makers. Each decision may make another maker known. */
  #placeMadeNodes(): void {
    const parents = new Set<Node>()
    while (this.#undecided.length > 0) {
      const waiting = this.#undecided
      const due = waiting.filter((node) => this.#isKnown(makerOf(node)!))
      this.#undecided = due.length > 0 ? waiting.filter((node) => !this.#isKnown(makerOf(node)!)) : []
      for (const node of due.length > 0 ? due : waiting) {
        if (due.length > 0) this.#placeMadeNode(node)
        else if (this.#isOwned(node)) this.#placeNewNode(node)
        else this.#lose(node)
        parents.add(node.parent!)
      }
    }
    for (const parent of parents) this.#orderLateChildren(parent)
  }

  /** Where `ready` alone leaves them, after the others, they need no index. */
  #orderLateChildren(parent: Node): void {
    const kept = parent.children.filter((child) => this.#isKnown(child))
    const fromFirstLate = kept.slice(kept.findIndex((child) => this.#late.has(child)))
    if (!fromFirstLate.some((child) => this.#saved.has(child))) return
    kept.forEach((child, index) => this.#late.has(child) && this.#builder.setIndex(this.#rowOf(child), index))
  }

  #placeNewNode(node: Node): void {
    this.#add(node, sourceOf(node))
    this.#saveOwner(node, true)
    this.#visit(node, false)
  }

  #placeMadeNode(node: Node): void {
    const maker = makerOf(node)!
    this.#late.add(node)
    if (this.#isOwned(node)) {
      const makerRow = this.#rowOf(maker)
      this.#placeNewNode(node)
      return this.#builder.setMaker(this.#rowOf(node), makerRow, node[RECORD].addedAs)
    }
    if (this.#saved.has(node.parent!)) {
      this.#leaveOut(
        node,
        `Its state is not saved: "${pathOf(maker[RECORD])}" makes it again. Set its owner to save it.`,
      )
    }
    this.#noteMadeCount(node)
    for (const child of node.children) if (this.#keeps(child)) this.#placeNewNode(child)
  }

  // What they hold

  #writeStates(): void {
    const { homes } = this.#counterparts
    const snapshots = new Snapshots(
      { rowOf: (node) => this.#rowOfKnown(node), comesWithReady: (node, home) => this.#comesWithReady(node, home) },
      homes,
    )
    const context: StateContext = {
      builder: this.#builder,
      snapshots,
      rowOf: (node) => this.#rowOf(node),
      leaveOut: (node, message) => this.#leaveOut(node, message),
      judge: (ours, theirs) => {
        if (ours instanceof Node) return this.#twins.get(ours) === theirs
        const home = homes.get(ours)
        return home && !home.isRestored ? memberAt(this.#twins.get(home.node)!, home.path) === theirs : undefined
      },
    }
    for (const state of this.#saved.values()) state.count(snapshots)
    const tweenOwners = this.#root.isInsideTree ? coreOf(this.#root[RECORD]).services.named('time').tweenOwners : null
    const keptWork = (node: Node): number => node[RECORD].extras?.keptWork?.length ?? 0
    for (const state of this.#saved.values()) {
      const { node, twin } = state
      state.write(context)
      if (tweenOwners?.has(node[RECORD]) || keptWork(node) > keptWork(twin)) {
        this.#leaveOut(node, 'Its tweens and waits are not saved.')
      }
      this.#saveConnections(state, snapshots)
    }
  }

  #comesWithReady(node: Node, home?: Home): boolean {
    return this.#late.has(node) || (home !== undefined && memberAt(this.#twins.get(node)!, home.path) === undefined)
  }

  #rowOfKnown(node: Node): number {
    if (this.#isKnown(node)) return this.#rowOf(node)
    const remedy = "Set that node's owner, or declare the property as { stored: false } to leave it out."
    throw new Error(`It refers to "${pathOf(node[RECORD])}", which the scene does not save. ${remedy}`)
  }

  #saveConnections({ node, twin }: NodeState, snapshots: Snapshots): void {
    const supplied = methodConnectionsOf(twin)
    for (const { signal, target, method, options, madeBy } of methodConnectionsOf(node)) {
      const match = supplied.findIndex(
        (theirs) => theirs.signal === signal && theirs.method === method && this.#twins.get(target) === theirs.target,
      )
      if (match >= 0) supplied.splice(match, 1)
      // A connection to a node outside the branch belongs to a scene further up.
      if (match >= 0 || !this.#isInBranch(target) || (madeBy && this.#isKnown(madeBy))) continue
      attempt(node, `the connection of "${signal}"`, () => {
        const settings = snapshots.take(options, false).value as typeof options
        this.#builder.connect(this.#rowOf(node), signal, this.#rowOfKnown(target), method, settings)
      })
    }
    if (supplied.length === 0) return
    const originals = new Map([...this.#twins].map(([ours, theirs]) => [theirs, ours]))
    for (const { signal, target, method } of supplied) {
      const ours = originals.get(target)
      if (ours) this.#builder.disconnect(this.#rowOf(node), signal, this.#rowOf(ours), method)
    }
  }
}

export function pack(root: Node, inherit: boolean, warn: boolean): Packed {
  alive(recordOf(root))
  if (!inherit && awaitsReady(root)) {
    const reason = 'cannot be saved in full yet: it gets some of its state once it is ready. Add it to a tree first.'
    throw nodeError(root[RECORD], 'NOT_PACKABLE', reason)
  }
  const packer = new Packer(root)
  const packed = packer.run(inherit ? baseFor(root) : null)
  if (warn) warnOfLeftOut(packer.lost, 'packing')
  return packed
}
