// Values whose kind only a script knows: exported properties, bound arguments and tiles' custom data.
import { Node } from '../../../core/scene/nodes/node.ts'
import { bytes, color, colors, list, nodePath, rect, transform, vector, vectors } from '../text/kinds.ts'
import { type Kind, Reader, type Site } from '../text/reader.ts'
import { omit, quote } from '../text/source.ts'
import { camelCase, Construct, Section, type Value } from '../text/values.ts'
import { links, nested, type ResourceKind, sectionOf } from './resource.ts'

const CONSTRUCTS: Readonly<Record<string, Kind<unknown>>> = {
  Vector2: vector,
  Vector2i: vector,
  Rect2: rect,
  Rect2i: rect,
  Color: color,
  Transform2D: transform,
  NodePath: nodePath,
  PackedByteArray: bytes,
  PackedVector2Array: vectors,
  PackedColorArray: colors,
}

/** The kind that takes any value, and knows these families of resource. What it cannot convert is null, and listed. */
export function dataKind(families: readonly ResourceKind<unknown>[]): Kind<unknown> {
  const customs = new WeakMap<Section, object>()

  function data(value: Value, site: Site): unknown {
    if (Array.isArray(value)) return value.map((item) => data(item, site))
    if (value instanceof Map) return dictionary([...value].map(([key, item]) => [data(key, site), data(item, site)]))
    if (value instanceof Section) return resource(sectionOf(value)!, site)
    if (!(value instanceof Construct)) return value
    if (Object.hasOwn(CONSTRUCTS, value.type)) return CONSTRUCTS[value.type](value, site)
    if (/^Packed(Int|Float|String)/.test(value.type)) return list(data)(value, site)
    omit(site, `The ${quote(value.type)} in ${quote(site.key)} is not supported.`)
    return null
  }

  function resource(section: Section, site: Site): unknown {
    if (links.has(section)) return links.get(section)
    const family = families.find(({ converters }) => Object.hasOwn(converters, section.type))
    if (family) return family(section, site)
    if (section.type === 'Resource') return customs.get(section) ?? nested(section, custom)
    omit(section, `${quote(section.type)} is not supported as a script's value.`)
    return null
  }

  /** An instance of the class that its script is mapped to, or else a plain object. */
  function custom(section: Section): object {
    const reader = new Reader(section, section.properties)
    const script = reader.get('script', data)
    const isMapped = typeof script === 'function' && !(script.prototype instanceof Node)
    const entries = reader.unread().map(([key]) => [camelCase(key), reader.get(key, data), key] as const)
    const result: object = isMapped ? Reflect.construct(script, []) : Object.fromEntries(entries)
    for (const [name, value, key] of isMapped ? entries : []) {
      if (Object.hasOwn(result, name)) Reflect.set(result, name, value)
      else reader.omit(key, `${quote(key)} is left out: ${result.constructor.name} has no field ${quote(name)}.`)
    }
    customs.set(section, result)
    return result
  }

  return data
}

function dictionary(entries: [unknown, unknown][]): object {
  return entries.every(([key]) => typeof key === 'string') ? Object.fromEntries(entries) : new Map(entries)
}
