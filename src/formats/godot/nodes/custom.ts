// Turns the node types that a game has registered into the reader's own.
import { checkChoice, didYouMean, invalid } from '../../../core/checks.ts'
import { EngineError } from '../../../core/errors.ts'
import type { Node } from '../../../core/scene/nodes/node.ts'
import { writableProperty } from '../../packed/values/properties.ts'
import type { GodotNodeType, GodotValues, GodotValueTypes } from '../custom-types.ts'
import type { NodeType, Rule } from '../entry.ts'
import { curve, curve2d, gradient } from '../resources/curves.ts'
import { texture } from '../resources/media.ts'
import { bool, color, colors, nodePath, number, numbers, rect, string } from '../text/kinds.ts'
import { transform, vector, vectors } from '../text/kinds.ts'
import type { Kind, Reader } from '../text/reader.ts'
import { extend } from './node-type.ts'
import { NODE_TYPES } from './types.ts'

const KINDS: { [Type in keyof GodotValueTypes]: Kind<GodotValueTypes[Type]> } = {
  boolean: bool,
  number,
  string,
  vector,
  color,
  rect,
  transform,
  nodePath,
  numbers,
  vectors,
  colors,
  texture,
  curve,
  curve2d,
  gradient,
}

function valuesOf(reader: Reader): GodotValues {
  return {
    get(key, type) {
      checkChoice(`The type of "${key}"`, type, Object.keys(KINDS))
      return reader.get(key, KINDS[type])
    },
    leaveOut: (key, message) => reader.omit(key, message),
  }
}

function ruleOf(name: string, read: (values: GodotValues) => unknown): Rule {
  return (reader, entry) => {
    if (writableProperty(entry.sample, name)) return read(valuesOf(reader))
    throw new EngineError('UNKNOWN_OPTION', `${entry.type.class.name} has no writable property "${name}".`)
  }
}

/** A key as a pattern that `extend` takes, in which a space would part two patterns. */
const literal = (key: string): string => key.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replaceAll(' ', '\\s')

/** The built-in types and a game's own, by Godot's names. */
export function withCustomTypes(custom: ReadonlyMap<string, GodotNodeType<Node>>): ReadonlyMap<string, NodeType> {
  /** A type that is its own base, at whatever remove, builds on the built-in one. */
  function resolve(name: string, derived: readonly string[]): NodeType | undefined {
    const type = derived.includes(name) ? undefined : custom.get(name)
    if (!type) return NODE_TYPES.get(name)
    const base = resolve(type.base, [...derived, name])
    if (!base) {
      const hint = didYouMean(type.base, NODE_TYPES.keys())
      throw new EngineError('INVALID_ARGUMENT', `The base of ${name}, "${type.base}", is no type that is read.${hint}`)
    }
    if (type.class !== base.class && !(type.class.prototype instanceof base.class)) {
      throw invalid(`The class of ${name}`, `one that extends ${base.class.name}`, type.class)
    }
    const reads = Object.entries(type.properties ?? {}) as [string, (values: GodotValues) => unknown][]
    const rules = Object.fromEntries(reads.map(([key, read]) => [key, ruleOf(key, read)]))
    return { ...base, ...extend(base, type.class, rules, type.ignored?.map(literal).join(' ')) }
  }
  return new Map([...NODE_TYPES, ...[...custom.keys()].map((name) => [name, resolve(name, [])!] as const)])
}
