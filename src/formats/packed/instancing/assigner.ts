// Sets the properties of one instance's nodes.
import { invalid } from '../../../core/checks.ts'
import { type Property, propertyOf } from '../../../core/properties/table.ts'
import type { Node } from '../../../core/scene/nodes/node.ts'
import { isSameValue } from '../values/live-values.ts'
import { ADDED_FIELDS, noSuchProperty, writableProperty } from '../values/properties.ts'
import { isPlain, mapValue, NodeReference } from '../values/stored-values.ts'
import { Copies } from './copies.ts'
import type { Assignment, Assignments, Step } from './plan.ts'

/** It makes only fields that are nothing yet, so a file cannot hide a member. */
function addFields(node: Node, fields: unknown): void {
  if (!isPlain(fields)) throw invalid('The added fields', 'an object', fields)
  for (const [key, value] of Object.entries(fields)) {
    if (key in node) writableProperty(node, key)?.write!.call(node, value)
    else Reflect.set(node, key, value)
  }
}

function propertiesFor(node: Node, assignments: Assignments): readonly (Property | undefined)[] {
  if (assignments.type !== node.constructor) {
    assignments.properties = assignments.list.map(({ key }) => writableProperty(node, key))
    assignments.type = node.constructor
  }
  return assignments.properties
}

export class Assigner {
  /** The property that is being set, for an error. */
  key = ''
  readonly #nodes: readonly (Node | null)[]
  #copies: Copies | undefined
  /** The state that `ready` may restart, as it was when the instance was new. */
  #remembered: [node: Node, property: Property, value: unknown][] | undefined
  /** That part of it which the game changed before adding the instance, and which is therefore not restored. */
  #changed: Map<Node, string[]> | undefined

  constructor(nodes: readonly (Node | null)[]) {
    this.#nodes = nodes
  }

  copy(value: unknown, holder: Node | null): unknown {
    return (this.#copies ??= new Copies(this.#nodes)).of(value, holder)
  }

  get ownObjects(): object[] {
    return this.#copies?.objects ?? []
  }

  assign(node: Node, assignments: Assignments): void {
    const properties = propertiesFor(node, assignments)
    for (let i = 0; i < properties.length; i++) this.#set(node, properties[i], assignments.list[i])
    this.key = ''
  }

  /** As `assign`, but passes over those that the class has lost, or no longer stores. */
  assignKnown(node: Node, assignments: Assignments): void {
    propertiesFor(node, assignments).forEach((property, i) => {
      if (property && property.stored !== false) this.#set(node, property, assignments.list[i])
    })
    this.key = ''
  }

  /** Sets those that differ, unless an inner scene has had its say. One that the class has lost is passed over. */
  ensure(node: Node, defaults: Assignments, innerSteps: readonly Step[] | undefined): void {
    const properties = propertiesFor(node, defaults)
    for (let i = 0; i < properties.length; i++) {
      const property = properties[i]
      const { key, value, isCopied } = defaults.list[i]
      if (!property?.read || property.stored === false) continue
      const present = property.read.call(node)
      if (present === value || innerSteps?.some((step) => step.decides(key))) continue
      if (isSameValue(present, value)) continue
      this.key = key
      const wanted = isCopied ? this.copy(value, node) : value
      if (!isCopied || !isSameValue(present, wanted)) property.write!.call(node, wanted)
    }
    this.key = ''
  }

  remember(node: Node, afterReady: readonly Assignments[]): void {
    for (const { key } of afterReady.flatMap(({ list }) => list)) {
      const property = propertyOf(node, key)
      if (property?.afterReady) (this.#remembered ??= []).push([node, property, property.read!.call(node)])
    }
  }

  noteChanges(): void {
    for (const [node, { key, read }, value] of this.#remembered ?? []) {
      if (node.isFreed || isSameValue(read!.call(node), value)) continue
      this.#changed ??= new Map()
      this.#changed.set(node, [...(this.#changed.get(node) ?? []), key])
    }
  }

  assignAgain(node: Node, afterReady: readonly Assignments[]): void {
    for (const assignments of afterReady) {
      propertiesFor(node, assignments).forEach((property, i) => {
        const assignment = assignments.list[i]
        if (this.#changed?.get(node)?.includes(assignment.key)) return
        // Where `ready` has made other nodes than the original's did, what it assigned is the best there is.
        let isMissing = false
        mapValue(
          assignment.value,
          (leaf) => (isMissing ||= leaf instanceof NodeReference && !this.#nodes[leaf.row ?? 0]),
        )
        if (!isMissing) this.#set(node, property, assignment)
      })
    }
    this.key = ''
  }

  #set(node: Node, property: Property | undefined, { key, value, isCopied }: Assignment): void {
    this.key = key
    if (!property && key !== ADDED_FIELDS) throw noSuchProperty(node, key)
    const own = isCopied ? this.copy(value, node) : value
    if (property) property.write!.call(node, own)
    else addFields(node, own)
  }
}
