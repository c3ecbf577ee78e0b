import { didYouMean, invalid } from '../../checks.ts'
import { EngineError } from '../../errors.ts'
import { fieldOf, propertiesOf, type Property, prototypeOf, tableOf } from '../../properties/table.ts'
import { type Accepted, assignProperty } from '../../properties/values.ts'
import type { GroupName } from '../tree/groups.ts'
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

/** What a node's constructor takes: any of its writable properties, and the groups to join. */
export type Options<T> = { [K in keyof T as OptionKey<T, K>]?: Accepted<T[K]> } & { groups?: readonly GroupName[] }

function joinGroups(node: Node, groups: readonly GroupName[]): void {
  if (!Array.isArray(groups)) throw invalid('groups', 'an array of names', groups)
  for (const group of groups as readonly GroupName[]) node.addToGroup(group)
}

/**
 * Sets a node's properties from an options object, in its order, skipping undefined values. A class whose own fields
 * should be options calls this from its constructor, after `super()`, when the fields exist.
 */
export function applyOptions<T extends Node>(node: T, options: NoInfer<Options<T>> | undefined): void {
  if (options === undefined) return
  if (typeof options !== 'object' || options === null || Array.isArray(options))
    throw invalid("A node's options", 'an object', options)
  const prototype = prototypeOf(node)
  const table = tableOf(prototype)
  let dependent: [Property, unknown][] | undefined
  for (const key in options) {
    const value = (options as Record<string, unknown>)[key]
    const property = table.get(key) ?? (Object.hasOwn(node, key) ? fieldOf(prototype, key) : undefined)
    if (key !== 'groups' && !isOption(node, property)) throw unknownOption(node, key)
    if (value === undefined) continue
    if (key === 'groups') joinGroups(node, value as readonly GroupName[])
    else if (exceedsPresentMax(node, property!, value)) (dependent ??= []).push([property!, value])
    else assignProperty(property!, node, value)
  }
  if (dependent) for (const [property, value] of dependent) assignProperty(property, node, value)
}

/** A later option may raise a limit that depends on the node. */
function exceedsPresentMax(node: Node, { max }: Property, value: unknown): boolean {
  return typeof max === 'function' && (value as number) > max(node as never)
}

/** A declared field exists only once its class's constructor has begun. */
function isOption(node: Node, property: Property | undefined): boolean {
  return property?.form === 'accessor'
    ? property.write !== undefined
    : property?.form === 'field' && property.key in node
}

function unknownOption(node: Node, key: string): EngineError {
  const known = propertiesOf(node).flatMap((property) => (isOption(node, property) ? property.key : []))
  return new EngineError(
    'UNKNOWN_OPTION',
    `${node.constructor.name} has no writable property "${key}".${didYouMean(key, [...known, 'groups'])} ` +
      "To take a class's own fields as options, call super() and then applyOptions(this, options).",
  )
}
