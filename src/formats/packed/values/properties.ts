// Which of a node's properties a scene saves, and which a file may set.
import { didYouMean, invalid } from '../../../core/checks.ts'
import {
  fieldOf,
  lineageOf,
  propertiesOf,
  type Property,
  propertyOf,
  prototypeOf,
} from '../../../core/properties/table.ts'
import { Node, type NodeClass } from '../../../core/scene/nodes/node.ts'
import type { Options } from '../../../core/scene/nodes/options.ts'
import { Signal } from '../../../core/scene/scripts/signal.ts'
import { unreadableField } from './private-fields.ts'

/** The key under which a scene stores the fields that a node has been given since it was constructed. */
export const ADDED_FIELDS = 'node:fields'

/** By prototype. */
const listed = /* @__PURE__ */ new WeakMap<object, readonly string[]>()
const inheritedKeys = /* @__PURE__ */ new WeakMap<object, readonly string[]>()

/**
 * Limits what packed scenes save of a class's own fields and accessors to these. Without it, all are saved. What the
 * class inherits is saved as before, and its subclasses list their own. Call it before packing. Returns the class.
 */
export function saveProperties<Class extends NodeClass>(
  type: Class,
  properties: readonly (keyof Options<Class extends NodeClass<infer T> ? T : never> & string)[],
): Class {
  if (!(type?.prototype instanceof Node)) throw invalid('The class', 'one that extends Node', type)
  if (!Array.isArray(properties)) throw invalid('The saved properties', 'an array of names', properties)
  listed.set(type.prototype, [...properties])
  return type
}

export function isNodeClass(value: unknown): value is NodeClass {
  return typeof value === 'function' && (value === Node || value.prototype instanceof Node)
}

/** A field does not say which class made it, so a sample of the base class shows. */
function keysOf(prototype: object): readonly string[] {
  if (!inheritedKeys.has(prototype)) {
    const sample = new (prototype.constructor as new () => Node)()
    inheritedKeys.set(
      prototype,
      propertiesOf(sample).map(({ key }) => key),
    )
    sample.free()
  }
  return inheritedKeys.get(prototype)!
}

/** A node's classes, base class first, split where `saveProperties` begins to narrow them. */
function splitLineage(node: Node): [unlisted: object[], narrowed: object[]] {
  const lineage = lineageOf(prototypeOf(node))
  const first = lineage.findIndex((prototype) => listed.has(prototype))
  return first < 0 ? [lineage, []] : [lineage.slice(0, first), lineage.slice(first)]
}

export function isStored({ read, write, stored, leftOut }: Property): boolean {
  return read !== undefined && write !== undefined && stored !== false && !leftOut
}

/** In the order in which the classes declare them, the base class's first. */
export function storedPropertiesOf(node: Node): Property[] {
  const stored = propertiesOf(node).filter(isStored)
  const [unlisted, narrowed] = splitLineage(node)
  if (narrowed.length === 0) return stored
  const keys = new Set([...keysOf(unlisted.at(-1)!), ...narrowed.flatMap((prototype) => listed.get(prototype) ?? [])])
  return stored.filter(({ key, form }) => form === 'state' || keys.has(key))
}

/** A `#private` field that a copy would silently lack. */
export function unreadableFieldOf(node: Node): string | undefined {
  return splitLineage(node)[0].map(unreadableField).find(Boolean)
}

/** Whether a field's value is data, and not one of the node's own signals or functions. */
export function isData(value: unknown): boolean {
  return typeof value === 'function' ? isNodeClass(value) : !(value instanceof Signal)
}

/** What a scene sets under this key, if it may: a file's key never reaches a method or a prototype. */
export function writableProperty(node: Node, key: string): Property | undefined {
  const property = propertyOf(node, key)
  if (property) return property.write && property
  const isField = Object.hasOwn(node, key)
    ? isData(Reflect.get(node, key))
    : !(key in node) && splitLineage(node)[1].some((prototype) => listed.get(prototype)?.includes(key))
  return isField ? fieldOf(prototypeOf(node), key) : undefined
}

export function noSuchProperty(node: Node, key: string): Error {
  const known = propertiesOf(node).flatMap((property) => (writableProperty(node, property.key) ? property.key : []))
  return new Error(`${node.constructor.name} has no writable property "${key}".${didYouMean(key, known)}`)
}
