// Makes one instance's own values from those that a scene keeps.
import { Random } from '../../../core/math/index.ts'
import { lineageOf, ownDeclarations, propertyOf, prototypeOf } from '../../../core/properties/table.ts'
import { Node } from '../../../core/scene/nodes/node.ts'
import { Signal } from '../../../core/scene/scripts/signal.ts'
import { memberAt } from '../values/live-values.ts'
import { hasPrivateMembers } from '../values/private-fields.ts'
import {
  contentsOf,
  copyLocal,
  FREED_NODE,
  isLocal,
  isObject,
  isTypedArray,
  mapContents,
} from '../values/stored-values.ts'
import {
  mapValue,
  MemberReference,
  NEW_SIGNAL,
  NodeReference,
  ObjectRecord,
  pairsOf,
  SharedValue,
} from '../values/stored-values.ts'

/** An object of a class, ready to be given its state. The constructor runs only where the state will not be complete. */
export function blankOf(type: (new () => object) | null, contents: object | null): object {
  if (type === (Random as object)) return new Random(0)
  const needsConstructor = (prototype: object): unknown => hasPrivateMembers(prototype) || ownDeclarations(prototype)
  if (type && lineageOf(type.prototype as object).some(needsConstructor)) return new type()
  const blank = contents ? mapContents(contents, () => undefined) : {}
  return type ? (Object.setPrototypeOf(blank, type.prototype as object) as object) : blank
}

/** Goes round the methods of a subclass, which may count on fields that are not yet set. */
export function setContents(target: object, contents: object): void {
  if (Array.isArray(target)) {
    target.length = 0
    Object.assign(target, contentsOf(contents))
  } else if (target instanceof Map) {
    Map.prototype.clear.call(target)
    for (const [key, member] of pairsOf(contentsOf(contents))) Map.prototype.set.call(target, key, member)
  } else if (target instanceof Set) {
    Set.prototype.clear.call(target)
    for (const member of contentsOf(contents)) Set.prototype.add.call(target, member)
  } else if (target instanceof Date) {
    target.setTime(Number(contents))
  } else if (isTypedArray(target)) {
    target.set(contents as Float64Array)
  }
}

function setField(target: object, key: string, value: unknown): void {
  const write = Object.hasOwn(target, key) ? undefined : propertyOf(target, key)?.write
  if (write) write.call(target, value)
  // Assigning would let a file's `__proto__` reach the prototype.
  else Object.defineProperty(target, key, { value, writable: true, enumerable: true, configurable: true })
}

export class Copies {
  readonly #nodes: readonly (Node | null | undefined)[]
  /** The instance's own objects and local resources, by the scene's. */
  readonly #made = new Map<object, object>()
  readonly #unfilled: ObjectRecord[] = []

  /** `nodes` is by record, and grows as the instance does. */
  constructor(nodes: readonly (Node | null | undefined)[]) {
    this.#nodes = nodes
  }

  /** The instance's own objects so far. */
  get objects(): object[] {
    return [...this.#made].flatMap(([source, made]) => (source instanceof ObjectRecord ? [made] : []))
  }

  /** `holder` is the node that is to have the value. */
  of(value: unknown, holder: Node | null): unknown {
    const copy = mapValue(value, (leaf) => this.#leaf(leaf, holder))
    if (this.#unfilled.length === 0) return copy
    // All is read before anything is changed, since a reference may lead through an object that is restored in place.
    const states: [target: object, contents: unknown, fields: unknown][] = []
    for (const record of this.#unfilled) {
      const [contents, fields] = [record.contents, record.fields].map((part) =>
        mapValue(part, (leaf) => this.#leaf(leaf, holder)),
      )
      states.push([this.#made.get(record)!, contents, fields])
    }
    this.#unfilled.length = 0
    // The innermost first, so that a setter gets finished objects.
    for (const [target, contents, fields] of states.reverse()) {
      for (const [key, member] of Object.entries(fields as object)) setField(target, key, member)
      if (contents) setContents(target, contents)
    }
    return copy
  }

  #leaf(leaf: unknown, holder: Node | null): unknown {
    if (!isObject(leaf)) return leaf
    if (leaf instanceof NodeReference) {
      const start = leaf.row === null ? holder : this.#nodes[leaf.row]
      if (!start || leaf.path.startsWith('/')) return null
      return leaf.path === '.' || start.isFreed ? start : start.getNodeOrNull(leaf.path)
    }
    if (leaf instanceof MemberReference) return this.#member(leaf) ?? null
    if (leaf instanceof SharedValue) return leaf.value
    if (leaf === NEW_SIGNAL) return new Signal()
    if (leaf !== FREED_NODE && !(leaf instanceof ObjectRecord) && !isLocal(leaf)) return leaf
    if (!this.#made.has(leaf)) this.#made.set(leaf, this.#make(leaf))
    return this.#made.get(leaf)
  }

  #member({ row, path }: MemberReference): unknown {
    const node = this.#nodes[row]
    return node && memberAt(node, path)
  }

  #make(source: object): object {
    if (source instanceof ObjectRecord) {
      const { type, contents, home } = source
      const found = home && this.#member(home)
      this.#unfilled.push(source)
      return isObject(found) && prototypeOf(found) === type?.prototype ? found : blankOf(type, contents)
    }
    if (source !== FREED_NODE) return copyLocal(source)
    const node = new Node()
    node.free()
    return node
  }
}
