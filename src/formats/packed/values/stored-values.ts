// The values that a packed scene holds. Collections belong to one copy; resources are shared, unless local to the scene.
import { checkFunction, invalid } from '../../../core/checks.ts'
import { Color, Rect2, Transform2D, Vector2 } from '../../../core/math/index.ts'

export const MOST_NESTING = 100
const STANDARD_CLASSES = [Array, Map, Set, Date]

/** What a scene holds in place of something that each copy has its own of. */
export abstract class Placeholder {}

/** Stands for a node until all of an instance's nodes exist. A miss gives null. */
export class NodeReference extends Placeholder {
  /** A node record, or with null the node that holds the property. */
  readonly row: number | null
  /** The way on from there. */
  readonly path: string

  constructor(row: number | null, path = '.') {
    super()
    this.row = row
    this.path = path
  }
}

/** A property's key, and then the keys of fields or the places in `contentsOf` that lead into its value. */
export type MemberPath = readonly (string | number)[]

/** Stands for what a node's constructor makes or finds again for each copy, such as a hitbox, a signal or a closure. */
export class MemberReference extends Placeholder {
  readonly row: number
  readonly path: MemberPath

  constructor(row: number, path: MemberPath) {
    super()
    this.row = row
    this.path = path
  }
}

/** An object that has a class, or that is held in more than one place. Each copy of the scene gets one. */
export class ObjectRecord extends Placeholder {
  /** Null for a plain object or collection. */
  type: (new () => object) | null = null
  /** The plain collection that it is or extends, if any. */
  contents: object | null = null
  fields: Record<string, unknown> = {}
  /** Where a constructor makes it. That one is then changed, and not replaced, since closures and listeners know it. */
  home: MemberReference | null = null
}

class Marker extends Placeholder {}
/** Becomes a node that has been freed, so that scripts can go on asking `isFreed`. */
export const FREED_NODE: Placeholder = /* @__PURE__ */ new Marker()
/** Becomes a signal with no listeners. */
export const NEW_SIGNAL: Placeholder = /* @__PURE__ */ new Marker()
/** A default that a file has no name for, and so leaves to the constructor. */
export const UNNAMED: Placeholder = /* @__PURE__ */ new Marker()

/** A collection that a property declared as a resource holds, and that is therefore not copied. */
export class SharedValue extends Placeholder {
  readonly value: object

  constructor(value: object) {
    super()
    this.value = value
  }
}

const copiers = /* @__PURE__ */ new WeakMap<object, (resource: never) => object>()

/** Marks a resource so that each instance of a packed scene gets its own, made by `copy`. Returns the resource. */
export function localToScene<T extends object>(resource: T, copy: (resource: T) => T): T {
  if (!isObject(resource)) throw invalid('A resource', 'an object', resource)
  copiers.set(resource, checkFunction('copy', copy))
  return resource
}

export function isLocal(value: unknown): boolean {
  return copiers.has(value as object)
}

export function copyLocal(resource: object): object {
  const copy = copiers.get(resource)!
  return localToScene(copy(resource as never), copy as (resource: object) => object)
}

export function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null
}

export function isPlain(value: unknown): value is Record<string, unknown> {
  const prototype: unknown = isObject(value) && Object.getPrototypeOf(value)
  return prototype === Object.prototype || prototype === null
}

export function isMath(value: unknown): value is Vector2 | Color | Rect2 | Transform2D {
  return value instanceof Vector2 || value instanceof Color || value instanceof Rect2 || value instanceof Transform2D
}

export function isTypedArray(value: unknown): value is Float64Array {
  return ArrayBuffer.isView(value) && 'length' in value
}

/** The standard class whose contents a value has, if it is a collection or a date, or extends one. */
export function standardClassOf(value: object): (new (...args: never[]) => object) | undefined {
  if (isTypedArray(value)) return Reflect.get(globalThis, value[Symbol.toStringTag]) as Float64ArrayConstructor
  return STANDARD_CLASSES.find((type) => value instanceof type)
}

type Collection = unknown[] | Map<unknown, unknown> | Set<unknown> | Date | Float64Array | Record<string, unknown>

/** Whether it is a plain object, or a collection or date with no class of its own. */
export function isCollection(value: unknown): value is Collection {
  return isObject(value) && (isPlain(value) || Object.getPrototypeOf(value) === standardClassOf(value)?.prototype)
}

/** The members of an array or a set, or a map's keys and values in turn. */
export function contentsOf(value: object): readonly unknown[] {
  if (value instanceof Map) return [...Map.prototype.entries.call(value)].flat()
  if (value instanceof Set) return [...Set.prototype.values.call(value)]
  return Array.isArray(value) ? value : []
}

export function pairsOf(list: readonly unknown[]): [unknown, unknown][] {
  return Array.from({ length: list.length / 2 }, (_, i) => [list[i * 2], list[i * 2 + 1]])
}

/** A plain collection or date like `value`, with its members passed through `map`. */
export function mapContents(value: object, map: (member: unknown) => unknown): object {
  if (isTypedArray(value) || value instanceof Date) return new (standardClassOf(value)!)(value as never)
  if (isPlain(value)) return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, map(member)]))
  const members = Array.from(contentsOf(value), (member) => map(member))
  return value instanceof Map ? new Map(pairsOf(members)) : value instanceof Set ? new Set(members) : members
}

export function checkNesting(depth: number): void {
  if (depth > MOST_NESTING) throw new Error(`It is nested more than ${MOST_NESTING} deep.`)
}

/** A deep copy of a scene's collections, with everything else in them passed through `leaf`. */
export function mapValue(value: unknown, leaf: (value: unknown) => unknown, depth = 0): unknown {
  if (!isCollection(value) || isLocal(value)) return leaf(value)
  checkNesting(depth)
  return mapContents(value, (member) => mapValue(member, leaf, depth + 1))
}

/** Whether a scene's value can be made only once all of an instance's nodes exist. */
export function holdsReference(value: unknown): boolean {
  if (!isCollection(value)) return value instanceof Placeholder && !(value instanceof SharedValue)
  return (isPlain(value) ? Object.values(value) : contentsOf(value)).some(holdsReference)
}
