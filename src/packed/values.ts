// The values of properties. Collections belong to one instance; resources are shared, unless local to the scene.
import { checkFunction, invalid } from '../checks.ts'
import { Color, Rect2, Transform2D, Vector2 } from '../math/index.ts'

export const MOST_NESTING = 100

/** Stands for a node until all of an instance's nodes exist. A miss gives null. */
export class NodeReference {
  /** A node record, or with null the node that holds the property. */
  readonly row: number | null
  /** The way on from there. */
  readonly path: string

  constructor(row: number | null, path = '.') {
    this.row = row
    this.path = path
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
  return isObject(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value) as object)
}

export function isMath(value: unknown): value is Vector2 | Color | Rect2 | Transform2D {
  return value instanceof Vector2 || value instanceof Color || value instanceof Rect2 || value instanceof Transform2D
}

export function isTypedArray(value: unknown): value is Float64Array {
  return ArrayBuffer.isView(value) && 'length' in value
}

export function isCollection(value: unknown): value is object {
  return Array.isArray(value) || isPlain(value) || value instanceof Map || value instanceof Set || isTypedArray(value)
}

/** A deep copy of collections, with everything else in them passed through `leaf`. */
export function mapValue(value: unknown, leaf: (value: unknown) => unknown, depth = 0): unknown {
  if (!isCollection(value) || isLocal(value)) return leaf(value)
  if (isTypedArray(value)) return value.slice()
  if (depth > MOST_NESTING) throw new Error(`It holds itself, or is nested more than ${MOST_NESTING} deep.`)
  const inner = (member: unknown): unknown => mapValue(member, leaf, depth + 1)
  if (Array.isArray(value)) return value.map(inner)
  if (value instanceof Set) return new Set([...value].map(inner))
  if (value instanceof Map) return new Map([...value].map(([key, member]) => [inner(key), inner(member)]))
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, inner(member)]))
}

export function leavesOf(value: unknown): unknown[] {
  const leaves: unknown[] = []
  mapValue(value, (leaf) => leaves.push(leaf))
  return leaves
}

export function holdsReference(value: unknown): boolean {
  return leavesOf(value).some((leaf) => leaf instanceof NodeReference)
}

function membersOf(value: object): ArrayLike<unknown> {
  if (Array.isArray(value) || isTypedArray(value)) return value
  return value instanceof Map || value instanceof Set ? [...value] : Object.entries(value).flat()
}

/** Compares collections and math values by content, and other objects with `isSameObject`. */
export function isSameValue(
  a: unknown,
  b: unknown,
  isSameObject?: (a: object, b: object) => boolean,
  depth = 0,
): boolean {
  if (Object.is(a, b)) return true
  if (!isObject(a) || !isObject(b) || depth > MOST_NESTING) return false
  if (!isCollection(a) && !isMath(a)) return isSameObject?.(a, b) ?? false
  if (Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false
  const [ours, theirs] = [membersOf(a), membersOf(b)]
  if (ours.length !== theirs.length) return false
  for (let i = 0; i < ours.length; i++) if (!isSameValue(ours[i], theirs[i], isSameObject, depth + 1)) return false
  return true
}
