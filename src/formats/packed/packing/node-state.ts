// Works out which of one node's properties a scene must store, by making its twin equal to it.
import { reasonOf } from '../../../core/errors.ts'
import { isBuiltIn, propertiesOf, type Property, prototypeOf } from '../../../core/properties/table.ts'
import { Node } from '../../../core/scene/nodes/node.ts'
import { nodeError } from '../../../core/scene/nodes/record.ts'
import { RECORD } from '../../../core/scene/nodes/symbols.ts'
import { Signal } from '../../../core/scene/scripts/signal.ts'
import type { SceneBuilder } from '../builder.ts'
import { isComposite, isLeaf, isOpaque, isSameValue, isSelfContained, type Judge } from '../values/live-values.ts'
import { PRIVATE_REMEDY } from '../values/private-fields.ts'
import { ADDED_FIELDS, isData, storedPropertiesOf, unreadableFieldOf } from '../values/properties.ts'
import { isCollection, isObject, mapValue, SharedValue } from '../values/stored-values.ts'
import type { Counterparts } from './counterparts.ts'
import { asItIs, type Snapshot, type Snapshots } from './snapshot.ts'

export function attempt<T>(node: Node, what: string, work: () => T): T {
  try {
    return work()
  } catch (cause) {
    throw Object.assign(nodeError(node[RECORD], 'NOT_PACKABLE', `cannot save ${what}: ${reasonOf(cause)}`), { cause })
  }
}

/** What writing a node's state needs from the rest of the packing. */
export interface StateContext {
  readonly builder: SceneBuilder
  readonly snapshots: Snapshots
  readonly rowOf: (node: Node) => number
  /** Whether the second is what a copy has for the first, if the first is a node or belongs to one. */
  readonly judge: Judge
  readonly leaveOut: (node: Node, message: string) => void
}

export class NodeState {
  readonly node: Node
  readonly twin: Node
  /** Whether a script has had a hand in making the twin, so that a copy may start otherwise. */
  readonly #mayVary: boolean
  readonly #properties: Property[]
  /** Those that the twin had right from the start. */
  readonly #unchanged = new Set<Property>()
  /** Those that had to be set on the twin, in an order that works. */
  readonly #changed = new Set<Property>()
  /** Those that hold nodes or objects, and are compared once every node has its twin. */
  readonly #linked = new Set<Property>()
  readonly #addedFields: Property[] = []

  constructor(node: Node, twin: Node, mayVary: boolean, counterparts: Counterparts) {
    this.node = node
    this.twin = twin
    this.#mayVary = mayVary
    const hidden = unreadableFieldOf(node)
    if (hidden) throw nodeError(node[RECORD], 'NOT_PACKABLE', `cannot save "${hidden}": ${PRIVATE_REMEDY}`)

    const stored = storedPropertiesOf(node)
    const isAdded = ({ key, form }: Property): boolean => form === 'field' && !(key in twin)
    this.#addedFields = stored.filter(isAdded)
    const shared = stored.filter((property) => !isAdded(property))
    this.#each(shared, (property) => {
      if (!isBuiltIn(property.owner) && property.kind !== 'resource') counterparts.pair(node, twin, property)
    })
    this.#properties = shared.filter((property) => !this.#isCode(property))
    this.#replay()
    for (const { key, holds, read } of this.#properties) {
      // The twin has them by now, unless its `ready` makes them.
      if (holds && read!.call(node) !== undefined) {
        holds(node as never).forEach((part, i) =>
          counterparts.homes.set(part, { node, path: [key, i], isRestored: false }),
        )
      }
    }
  }

  /** Call on every node's state before `write` on any. */
  count(snapshots: Snapshots): void {
    this.#each([...this.#properties, ...this.#addedFields], ({ read, kind }) => {
      if (kind !== 'resource') snapshots.count(read!.call(this.node))
    })
  }

  write(context: StateContext): void {
    const { node, twin } = this
    this.#each(this.#linked, (property) => {
      const judge: Judge = (ours, theirs) => context.judge(ours, theirs) ?? this.#judge(property, ours)
      const isSame = isSameValue(property.read!.call(node), property.read!.call(twin), judge)
      ;(isSame ? this.#unchanged : this.#changed).add(property)
    })
    this.#each(this.#changed, (property) => this.#writeChange(property, context))
    this.#writeDefaults(context)
    this.#each(this.#properties, (property) => {
      if (!property.afterReady || !node.isNodeReady) return
      const { value } = this.#snapshot(property, context.snapshots)
      if (value !== undefined) context.builder.setAfterReady(context.rowOf(node), property.key, value)
    })
    this.#writeAddedFields(context)
    for (const { key, leftOut, read } of propertiesOf(node)) {
      if (leftOut && read!.call(node)) context.leaveOut(node, `"${key}" is not saved.`)
    }
  }

  #store(key: string, { value, needsReady }: Snapshot, { builder, rowOf }: StateContext): void {
    if (needsReady) builder.setAfterReady(rowOf(this.node), key, value)
    else builder.set(rowOf(this.node), key, value)
  }

  /** What a script could declare otherwise is refused if it cannot be kept. The engine's own state is only listed. */
  #writeChange(property: Property, context: StateContext): void {
    const { key, form, owner, read } = property
    try {
      this.#store(key, this.#snapshot(property, context.snapshots), context)
    } catch (error) {
      if (!(form === 'state' && isBuiltIn(owner)) && !isHandle(read!.call(this.node))) throw error
      context.leaveOut(this.node, `"${key}" is not saved. ${reasonOf(error)}`)
    }
  }

  #writeDefaults(context: StateContext): void {
    const defaults: [string, unknown][] = []
    this.#each(this.#unchanged, (property) => {
      if (this.#changed.has(property) || (!this.#mayVary && isBuiltIn(property.owner))) return
      const value = property.read!.call(this.node)
      if (value === undefined && property.form === 'state') return
      // Even where nothing varies, an object that another field now holds too must be made once for both.
      const snapshot = (this.#mayVary || isComposite(value)) && this.#snapshotDefault(property, context.snapshots)
      // A child that the scene frees stays in the field that its constructor gave it.
      if (!snapshot || snapshot.holdsFreed) return
      if (snapshot.needsReady || snapshot.holdsRepeated) this.#store(property.key, snapshot, context)
      else if (this.#mayVary) defaults.push([property.key, snapshot.value])
    })
    if (defaults.length > 0) context.builder.setDefaults(context.rowOf(this.node), defaults)
  }

  /** Whether it is a field that holds one of the node's own signals or functions. Throws if that has been replaced. */
  #isCode({ key, form, read }: Property): boolean {
    if (form !== 'field' || isData(read!.call(this.twin))) return false
    const [ours, theirs] = [read!.call(this.node), read!.call(this.twin)]
    if (theirs instanceof Signal || isSameValue(ours, theirs)) return true
    const remedy = 'Keep a name in the field instead, or declare it as { stored: false } to leave it out.'
    throw nodeError(
      this.node[RECORD],
      'NOT_PACKABLE',
      `cannot save "${key}": its function has been replaced. ${remedy}`,
    )
  }

  /** Two resources that nothing tells apart count as equal, so that a file needs no name for what a constructor makes. */
  #judge(property: Property, ours: object): boolean | undefined {
    const isForeign = property.kind === 'resource' && !isCollection(ours) && !isLeaf(ours)
    return this.#mayVary && (isForeign || isOpaque(ours)) ? true : undefined
  }

  #replay(): void {
    const { node, twin } = this
    const isEqual = (property: Property): boolean =>
      isSameValue(property.read!.call(node), property.read!.call(twin), (a) => this.#judge(property, a))
    const replay = (property: Property): void => {
      if (this.#linked.has(property) || isEqual(property)) return
      const value = property.read!.call(node)
      this.#changed.delete(property)
      this.#changed.add(property)
      property.write!.call(twin, property.kind === 'resource' ? value : mapValue(value, (leaf) => leaf))
    }
    this.#each(this.#properties, (property) => {
      if (property.kind !== 'resource' && !isSelfContained(property.read!.call(node))) this.#linked.add(property)
      else if (isEqual(property)) this.#unchanged.add(property)
    })
    if (this.#unchanged.size + this.#linked.size === this.#properties.length) return
    for (const property of this.#properties) {
      try {
        replay(property)
      } catch {
        // Its range may depend on a property that comes later.
      }
    }
    // One setter may also have moved another property, as a range's minimum moves its value.
    this.#each(this.#properties, replay)
  }

  #snapshot({ kind, owner, read }: Property, snapshots: Snapshots): Snapshot {
    const value = read!.call(this.node)
    // The engine's setters take null, and no freed node.
    if (kind !== 'resource' || value instanceof Node) return snapshots.take(value, !isBuiltIn(owner))
    return asItIs(isCollection(value) ? new SharedValue(value) : value)
  }

  /** What cannot be kept, and is as the constructor makes it, is left to the constructor. */
  #snapshotDefault(property: Property, snapshots: Snapshots): Snapshot | undefined {
    try {
      return this.#snapshot(property, snapshots)
    } catch {
      return undefined
    }
  }

  /** In plain JavaScript, `ready` makes fields for all sorts of things. One that cannot be kept is only listed. */
  #writeAddedFields({ builder, snapshots, rowOf, leaveOut }: StateContext): void {
    const fields: [now: [string, unknown][], afterReady: [string, unknown][]] = [[], []]
    for (const property of this.#addedFields) {
      try {
        const { value, needsReady } = this.#snapshot(property, snapshots)
        fields[Number(needsReady)].push([property.key, value])
      } catch (error) {
        leaveOut(this.node, `"${property.key}" is not saved. ${reasonOf(error)}`)
      }
    }
    const [now, afterReady] = fields.map((entries) => entries.length > 0 && Object.fromEntries(entries))
    if (now) builder.set(rowOf(this.node), ADDED_FIELDS, now)
    if (afterReady) builder.setAfterReady(rowOf(this.node), ADDED_FIELDS, afterReady)
  }

  #each(properties: Iterable<Property>, work: (property: Property) => void): void {
    for (const property of properties) attempt(this.node, `"${property.key}"`, () => work(property))
  }
}

/** One of the engine's objects that stand for something going on, such as a tween or a voice. */
function isHandle(value: unknown): boolean {
  return isObject(value) && !(value instanceof Node) && !isLeaf(value) && isBuiltIn(prototypeOf(value))
}
