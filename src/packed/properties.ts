// Finds out from a class which properties a scene saves and may set.
import { didYouMean, invalid } from '../checks.ts'
import { Node, type NodeClass } from '../scene/node.ts'
import type { Options } from '../scene/options.ts'
import { Signal } from '../scene/signal.ts'
import { CELLS, getCells, hasCells, setCells } from './tile-cells.ts'

export type Setter = (this: Node, value: unknown) => void

/** Node records hold these apart from the properties. */
const STRUCTURAL = ['name', 'owner']

/** Where a class declares the first accessor, the others that it declares only restate saved state. */
const RESTATED: Readonly<Record<string, readonly string[]>> = {
  globalTransform: ['x', 'y', 'rotationDegrees', 'transform', 'globalTransform', 'globalPosition', 'globalRotation'],
  anchorPreset: ['position', 'size', 'anchorPreset'],
  libraries: ['library'],
  maxValue: ['ratio'],
}

/** State that an importer keeps beside any node, and that scenes store as if it were a property. Keys hold a colon. */
export const extraProperties = /* @__PURE__ */ new Map<string, { get(node: Node): unknown; set: Setter }>()

const listed = /* @__PURE__ */ new WeakMap<object, readonly string[]>()
const savedByClass = /* @__PURE__ */ new WeakMap<object, readonly string[]>()
const settersByClass = /* @__PURE__ */ new WeakMap<object, Map<string, Setter | null>>()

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
  listed.set(type, [...properties])
  return type
}

/** From `Node` down to `type`. */
function lineageOf(type: NodeClass): NodeClass[] {
  return type === Node ? [type] : [...lineageOf(Object.getPrototypeOf(type) as NodeClass), type]
}

function accessorsOf(type: NodeClass): string[] {
  const keys = new Set<string>()
  const unsaved = new Set(STRUCTURAL)
  for (const { prototype } of lineageOf(type)) {
    const members = Object.getOwnPropertyDescriptors(prototype)
    for (const [key, member] of Object.entries(members)) {
      if (member.get && member.set) keys.add(key)
      else keys.delete(key)
      if (!Object.hasOwn(RESTATED, key)) continue
      for (const restated of RESTATED[key]) if (Object.hasOwn(members, restated)) unsaved.add(restated)
    }
  }
  return [...keys].filter((key) => !unsaved.has(key))
}

function dataFieldsOf(node: Node): string[] {
  const isData = (value: unknown): boolean => typeof value !== 'function' && !(value instanceof Signal)
  return Object.entries(node).flatMap(([key, value]) => (isData(value) ? [key] : []))
}

function findSaved(type: NodeClass): string[] {
  const lineage = lineageOf(type)
  const firstListed = lineage.findIndex((ancestor) => listed.has(ancestor))
  if (firstListed > 0) {
    const own = lineage.flatMap((ancestor) => listed.get(ancestor) ?? [])
    return [...new Set([...savedPropertiesOf(lineage[firstListed - 1]), ...own])]
  }
  const sample = new (type as new () => Node)()
  const fields = [...dataFieldsOf(sample), ...(hasCells(sample) ? [CELLS] : [])]
  sample.free()
  return [...accessorsOf(type), ...fields]
}

/** In the order in which the classes declare them, the base class's first. */
export function savedPropertiesOf(type: NodeClass): readonly string[] {
  if (!savedByClass.has(type)) savedByClass.set(type, findSaved(type))
  return savedByClass.get(type)!
}

export function readProperty(node: Node, key: string): unknown {
  if (extraProperties.has(key)) return extraProperties.get(key)!.get(node)
  return key === CELLS && hasCells(node) ? getCells(node) : Reflect.get(node, key)
}

function findSetter(node: Node, key: string): Setter | null {
  if (key === CELLS && hasCells(node)) return setCells
  const lineage = lineageOf(node.constructor as NodeClass)
  for (const { prototype } of [...lineage].reverse()) {
    const member = Object.getOwnPropertyDescriptor(prototype, key)
    if (member) return member.set ?? null
  }
  const isListed = lineage.some((type) => listed.get(type)?.includes(key))
  if (!isListed && !dataFieldsOf(node).includes(key)) return null
  return function (value) {
    const fields = this as unknown as Record<string, unknown>
    fields[key] = value
  }
}

/** How a scene sets a property, or null if it may not: a file's key never reaches a method or a prototype. */
export function setterOf(node: Node, key: string): Setter | null {
  let setters = settersByClass.get(node.constructor)
  if (!setters) settersByClass.set(node.constructor, (setters = new Map()))
  let setter = setters.get(key)
  if (setter === undefined) setters.set(key, (setter = findSetter(node, key)))
  return setter
}

export function requireSetter(node: Node, key: string): Setter {
  const setter = extraProperties.get(key)?.set ?? setterOf(node, key)
  if (setter) return setter
  const known = [...accessorsOf(node.constructor as NodeClass), ...dataFieldsOf(node)]
  throw new Error(`${node.constructor.name} has no writable property "${key}".${didYouMean(key, known)}`)
}
