import { mismatch } from '../text/kinds.ts'
import { type Kind, Reader } from '../text/reader.ts'
import { attempt, malformed, omit, quote } from '../text/source.ts'
import { Section, type Value } from '../text/values.ts'

const MOST_NESTING = 100

/** What each `ext_resource` has loaded to: a `.tres` file's main section, an engine object, or null if left out. */
export const links = new WeakMap<Section, unknown>()

export type Converters<T> = Readonly<Record<string, (reader: Reader) => T | null>>

/** A family of Godot's resource classes, such as shapes. Null stands for none, and for one that is left out. */
export interface ResourceKind<T> extends Kind<T | null> {
  readonly converters: Converters<T>
}

/** A resource's section, in whichever file it is. */
export function sectionOf(value: Value | undefined): Section | null {
  if (!(value instanceof Section)) return null
  const linked = links.get(value)
  return linked instanceof Section ? linked : value
}

let nesting = 0

/** Each resource is converted on first use, and then shared. `isLoaded` tells the files that are of this kind. */
export function resourceKind<T>(
  name: string,
  converters: Converters<T>,
  isLoaded: (linked: unknown) => boolean = () => false,
): ResourceKind<T> {
  const made = new WeakMap<Section, T | null>()

  function convert(section: Section): T | null {
    const { type } = section
    const linked = links.get(section)
    if (linked === null || isLoaded(linked)) return linked as T | null
    if (section.tag === 'ext_resource' || !Object.hasOwn(converters, type)) {
      omit(section, `${quote(type)} is not supported as ${name}.`)
      return null
    }
    const reader = new Reader(section, section.properties)
    const result = attempt(section, `This ${type}`, () => converters[type](reader)) ?? null
    if (result !== null) reader.omitUnread(type)
    return result
  }

  const kind: Kind<T | null> = (value, site) => {
    if (value === null) return null
    const section = sectionOf(value) ?? mismatch(site, name)
    if (made.has(section)) return made.get(section)!
    const result = nested(section, convert)
    made.set(section, result)
    return result
  }
  return Object.assign(kind, { converters })
}

/** Converts a resource that may be one of a long chain. */
export function nested<T>(section: Section, convert: (section: Section) => T): T {
  if (nesting >= MOST_NESTING) throw malformed(section, `Resources nest more than ${MOST_NESTING} deep.`)
  nesting++
  try {
    return convert(section)
  } finally {
    nesting--
  }
}
