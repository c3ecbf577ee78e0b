// Which of a node's properties the inspector lists, and how their values read as text.
import { show } from '../../core/checks.ts'
import { Rect2 } from '../../core/math/index.ts'
import { lineageOf, propertiesOf, type Property, prototypeOf } from '../../core/properties/table.ts'
import { kindOf } from '../../core/properties/values.ts'
import { Node } from '../../core/scene/nodes/node.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import { Signal } from '../../core/scene/scripts/signal.ts'

/** The members of the object that a property holds, as properties of the node. */
function membersOf(node: Node, { key, owner, read }: Property): Property[] {
  const holder = (): object => read!.call(node) as object
  return Object.keys(holder()).map((member) => ({
    key: `${key}.${member}`,
    owner,
    form: 'accessor',
    read: (): unknown => Reflect.get(holder(), member),
    write: (value) => void Object.assign(holder(), { [member]: value }),
  }))
}

/** A node's properties by the class that brought them in, its own class first. */
export function listProperties(node: Node): Map<string, Property[]> {
  const isShown = ({ hidden, read, write, form }: Property): boolean => {
    if (hidden || !read || !write) return false
    const value = form === 'field' ? read.call(node) : null
    return typeof value !== 'function' && !(value instanceof Signal)
  }
  const shown = propertiesOf(node)
    .filter(isShown)
    .flatMap((property) => (property.showsMembers ? membersOf(node, property) : property))
  const [own, ...bases] = lineageOf(prototypeOf(node)).reverse()
  // Second, since its properties are the ones most often wanted.
  const groups = new Map<string, Property[]>()
  for (const prototype of new Set([own, Node2D.prototype, ...bases])) {
    const properties = shown.filter(({ owner }) => owner === prototype)
    const { name } = prototype.constructor
    if (properties.length > 0) groups.set(name, [...(groups.get(name) ?? []), ...properties])
  }
  return groups
}

export const formatNumber = (value: number): string =>
  String(Math.abs(value) < 1 ? Number(value.toPrecision(4)) : Math.round(value * 1000) / 1000)

/** A value that cannot be edited, in a few words. */
export function describe(value: unknown): string {
  if (value instanceof Node) return value.isFreed ? 'a freed node' : value.name || value.constructor.name
  if (value instanceof Rect2) return [value.x, value.y, value.width, value.height].map(formatNumber).join(', ')
  if (Array.isArray(value)) return `Array(${value.length})`
  if (value instanceof Map || value instanceof Set) return `${value.constructor.name}(${value.size})`
  return typeof value === 'object' && value !== null ? (value.constructor?.name ?? 'Object') : show(value)
}

/** The kinds of value that have an editor of their own. */
export type EditorKind = 'number' | 'boolean' | 'string' | 'choice' | 'vector' | 'color' | 'node' | 'other'

export function editorKindOf(property: Property, value: unknown): EditorKind {
  if (value instanceof Node) return value.isInsideTree ? 'node' : 'other'
  if (property.choices) return 'choice'
  // A property of any kind may hold null, or its getter may have thrown.
  const kind = kindOf(undefined, value)
  return kind === 'data' ? 'other' : (kind as EditorKind)
}
