import type { NodeClass } from '../../../core/scene/nodes/node.ts'
import type { NodeType, Rule } from '../entry.ts'
import type { Kind } from '../text/reader.ts'
import { snakeCase } from '../text/values.ts'

/** By the names of our properties, in the order in which they are set. */
export type Rules = Readonly<Record<string, Rule>>

export type NodeTypes = Readonly<Record<string, NodeType>>

/** A type that is read as `base` is, and by further rules. `ignored` lists patterns, with spaces between them. */
export function extend(base: NodeType | null, type: NodeClass, rules: Rules = {}, ignored = ''): NodeType {
  const pattern = `^(${ignored.replaceAll(' ', '|')})$`
  return {
    class: type,
    rules: new Map([...(base?.rules ?? []), ...Object.entries(rules)]),
    ignored: new RegExp(base ? `${base.ignored.source}|${pattern}` : pattern),
  }
}

/** The rule for a property that Godot names otherwise, or whose default there is `fallback` and not ours. */
export function from<T>(key: string, kind: Kind<T>, fallback?: T): Rule {
  return (reader) => {
    const value = reader.get(key, kind)
    return value === undefined ? fallback : value
  }
}

/** Rules for the properties that differ from Godot's only in their case. */
export function alike(kinds: Readonly<Record<string, Kind<unknown>>>): Rules {
  return Object.fromEntries(Object.entries(kinds).map(([name, kind]) => [name, from(snakeCase(name), kind)]))
}
