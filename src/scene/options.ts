import { didYouMean, invalid } from '../checks.ts'
import { EngineError } from '../errors.ts'
import type { Color, ColorLike, Vector2, Vector2Like } from '../math/index.ts'
import type { GroupName } from './groups.ts'
import type { Node } from './node.ts'

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false
type IsWritable<T, K extends keyof T> = Same<Pick<T, K>, { -readonly [P in K]: T[K] }>
type OptionKey<T, K extends keyof T> = K extends string
  ? T[K] extends (...args: never) => unknown
    ? never
    : IsWritable<T, K> extends true
      ? K
      : never
  : never
type Accepted<T> = T extends Color ? ColorLike : T extends Vector2 ? Vector2Like : T

/** What a node's constructor takes: any of its writable properties, and the groups to join. */
export type Options<T> = { [K in keyof T as OptionKey<T, K>]?: Accepted<T[K]> } & { groups?: readonly GroupName[] }

type Setter = (this: Node, value: never) => void

const settersByClass = /* @__PURE__ */ new WeakMap<object, Map<string, Setter>>()

function joinGroups(this: Node, groups: readonly GroupName[]): void {
  if (!Array.isArray(groups)) throw invalid('groups', 'an array of names', groups)
  for (const group of groups as readonly GroupName[]) this.addToGroup(group)
}

function collectSetters(prototype: object): Map<string, Setter> {
  if (prototype === Object.prototype) return new Map()
  const setters = collectSetters(Object.getPrototypeOf(prototype) as object)
  for (const [key, { set }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (set) setters.set(key, set)
    else setters.delete(key)
  }
  return setters.set('groups', joinGroups)
}

/**
 * Sets a node's properties from an options object, in its order, skipping undefined values. A class whose own fields
 * should be options calls this from its constructor, after `super()`, when the fields exist.
 */
export function applyOptions<T extends Node>(node: T, options: NoInfer<Options<T>> | undefined): void {
  if (options === undefined) return
  if (typeof options !== 'object' || options === null || Array.isArray(options))
    throw invalid("A node's options", 'an object', options)
  let setters = settersByClass.get(node.constructor)
  if (!setters) settersByClass.set(node.constructor, (setters = collectSetters(Object.getPrototypeOf(node) as object)))
  for (const key in options) {
    const value = (options as Record<string, unknown>)[key]
    const setter = setters.get(key)
    if (!setter && !Object.hasOwn(node, key)) throw unknownOption(node, key, [...setters.keys(), ...Object.keys(node)])
    if (value === undefined) continue
    if (setter) setter.call(node, value as never)
    else Reflect.set(node, key, value)
  }
}

function unknownOption(node: Node, key: string, known: readonly string[]): EngineError {
  return new EngineError(
    'UNKNOWN_OPTION',
    `${node.constructor.name} has no writable property "${key}".${didYouMean(key, known)} ` +
      "To take a class's own fields as options, call super() and then applyOptions(this, options).",
  )
}
