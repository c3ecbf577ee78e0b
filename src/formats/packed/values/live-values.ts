// Reads and compares the values that nodes hold.
import { Color, Vector2 } from '../../../core/math/index.ts'
import { argumentsOf, resourceDeclarationOf } from '../../../core/properties/resources.ts'
import { lineageOf, propertiesOf, type Property, propertyOf, prototypeOf } from '../../../core/properties/table.ts'
import { Node } from '../../../core/scene/nodes/node.ts'
import { Signal } from '../../../core/scene/scripts/signal.ts'
import { ASSET, assetOfValue } from '../../../resources/assets/asset.ts'
import { isLoadable } from '../../../resources/assets/collect.ts'
import { hasPrivateMembers } from './private-fields.ts'
import { isNodeClass, isStored } from './properties.ts'
import { contentsOf, isCollection, isLocal, isMath, isObject, isPlain, isTypedArray } from './stored-values.ts'
import { type MemberPath, MOST_NESTING } from './stored-values.ts'

/** Whether copies of a scene share it on purpose, or get their own in a way that it brings with it. */
export function isResource(value: object): boolean {
  if (isLocal(value) || isLoadable(value) || resourceDeclarationOf(prototypeOf(value))) return true
  // What `json()` loads is data like any other.
  return assetOfValue.has(value) && !isCollection(value)
}

/** Whether a scene can hold it as it is. */
export function isLeaf(value: unknown): boolean {
  return isObject(value) ? isMath(value) || isResource(value) : typeof value !== 'function' || isNodeClass(value)
}

/** Whether a scene stores it by what it holds: a collection, or an object of a script's class. */
export function isComposite(value: unknown): value is object {
  return isObject(value) && !isLeaf(value) && !(value instanceof Node || value instanceof Signal)
}

/** Whether it is a leaf, or plain collections of leaves with none held twice. */
export function isSelfContained(value: unknown, seen = new Set<object>(), depth = 0): boolean {
  if (isLeaf(value)) return true
  if (!isCollection(value) || seen.has(value) || depth > MOST_NESTING) return false
  seen.add(value)
  const members = isPlain(value) ? Object.values(value) : contentsOf(value)
  return members.every((member) => isSelfContained(member, seen, depth + 1))
}

/** A composite's fields, and the accessors and declared state that show its private ones. */
export function storedStateOf(value: object): Property[] {
  if (isCollection(value) && !isPlain(value)) return []
  const hasPrivate = lineageOf(prototypeOf(value)).some(hasPrivateMembers)
  const isElement = (key: string): boolean => (Array.isArray(value) || isTypedArray(value)) && /^\d+$/.test(key)
  return propertiesOf(value).filter(
    (property) => isStored(property) && (property.form === 'accessor' ? hasPrivate : !isElement(property.key)),
  )
}

/** All that a composite holds, each with the step of a `MemberPath` that leads to it. */
export function membersOf(value: object): [step: string | number, member: unknown][] {
  const fields = storedStateOf(value).map(({ key, read }): [string, unknown] => [key, read!.call(value)])
  return [...contentsOf(value).entries(), ...fields]
}

/** A path may come from a file, so it reaches nothing that is inherited. */
export function memberAt(node: Node, [key, ...steps]: MemberPath): unknown {
  const holds = propertyOf(node, String(key))?.holds
  const stepInto = (holder: unknown, step: string | number): unknown => {
    if (!isObject(holder)) return undefined
    if (typeof step === 'number') return contentsOf(holder)[step]
    return Object.hasOwn(holder, step) ? Reflect.get(holder, step) : propertyOf(holder, step)?.read?.call(holder)
  }
  return steps.reduce(stepInto, holds ? holds(node as never) : stepInto(node, key))
}

/** Two closures that one piece of code has made. A bound function shows only its name. */
export function isSameCode(a: unknown, b: unknown): boolean {
  return typeof a === 'function' && typeof b === 'function' && a.name === b.name && String(a) === String(b)
}

/** Null where nothing shows whether two differ, as with images that are from no file. */
function contentOf(resource: object): unknown {
  const declaration = resourceDeclarationOf(prototypeOf(resource))
  const asset = isLoadable(resource) ? Object.values(resource[ASSET]) : null
  if (declaration?.contentOf) return declaration.contentOf(resource) ?? asset
  return asset ?? (declaration ? argumentsOf(resource) : null)
}

/** Decides for two objects of one class whose contents cannot, or undefined to go by those after all. */
export type Judge = (a: object, b: object) => boolean | undefined

/** Compares values by what they hold. */
export function isSameValue(a: unknown, b: unknown, judge?: Judge): boolean {
  if (Object.is(a, b)) return true
  if (a instanceof Vector2) return b instanceof Vector2 && Object.is(a.x, b.x) && Object.is(a.y, b.y)
  if (a instanceof Color) return b instanceof Color && a.equals(b)
  return (isObject(a) || typeof a === 'function') && new Comparison(judge).isSame(a, b, 0)
}

class Comparison {
  readonly #judge: Judge | undefined
  /** The pairs under way or found equal, so that a value which holds itself is gone through once. */
  #paired: Map<object, object> | undefined

  constructor(judge: Judge | undefined) {
    this.#judge = judge
  }

  isSame(a: unknown, b: unknown, depth: number): boolean {
    if (Object.is(a, b)) return true
    if (!isObject(a) || !isObject(b)) return !isNodeClass(a) && isSameCode(a, b)
    if (a instanceof Node && b instanceof Node && a.isFreed) return b.isFreed
    if (prototypeOf(a) !== prototypeOf(b) || depth > MOST_NESTING) return false
    if (isMath(a)) return hasSameNumbers(a, b)
    if (isTypedArray(a)) return a.length === (b as typeof a).length && hasSameNumbers(a, b)
    if (a instanceof Date) return Object.is(Number(a), Number(b))
    if (a instanceof Signal) return true
    const verdict = this.#judge?.(a, b)
    if (verdict !== undefined || a instanceof Node) return verdict ?? false
    if (this.#paired?.get(a) === b) return true
    const isShared = !isCollection(a) && isResource(a)
    // One object held twice is not two equal ones, unless it cannot change.
    if (!isShared && !Object.isFrozen(a) && (this.#paired?.has(a) || this.#paired?.has(b))) return false
    ;(this.#paired ??= new Map()).set(a, b).set(b, a)
    if (isShared) {
      const content = contentOf(a)
      return content !== null && this.isSame(content, contentOf(b), depth + 1)
    }
    const [ours, theirs] = [membersOf(a), membersOf(b)]
    const isPaired = ([step, member]: [unknown, unknown], i: number): boolean =>
      step === theirs[i][0] && this.isSame(member, theirs[i][1], depth + 1)
    return ours.length === theirs.length && ours.every(isPaired)
  }
}

function hasSameNumbers(a: object, b: object): boolean {
  for (const key in a) if (!Object.is(a[key as never], b[key as never])) return false
  return true
}

/** Whether it is a resource from no file, of which nothing shows how it differs from another of its class. */
export function isOpaque(value: object): boolean {
  return isResource(value) && !assetOfValue.has(value) && contentOf(value) === null
}
