// Which of a node's properties the inspector lists, and how their values read as text.
import { show } from '../checks.ts'
import { Color, Rect2, Vector2 } from '../math/index.ts'
import { Node } from '../scene/node.ts'
import { Node2D } from '../scene/node2d.ts'
import { Signal } from '../scene/signal.ts'

/** Other spellings of properties that are listed. */
const REPEATS = ['x', 'y', 'rotation', 'transform', 'globalTransform']

/** A node's own fields, and then the writable properties of each of its classes. */
export function listProperties(node: Node): Map<string, string[]> {
  const isData = (key: string): boolean => {
    const value: unknown = Object.getOwnPropertyDescriptor(node, key)!.value
    return typeof value !== 'function' && !(value instanceof Signal)
  }
  const groups = new Map([[node.constructor.name, Object.keys(node).filter(isData)]])
  // Second, since its properties are the ones most often wanted.
  if (!groups.has(Node2D.name)) groups.set(Node2D.name, [])
  const seen = new Set([...REPEATS, ...Object.keys(node)])
  for (
    let at = Object.getPrototypeOf(node) as object;
    at !== Object.prototype;
    at = Object.getPrototypeOf(at) as object
  ) {
    const keys = groups.get(at.constructor.name) ?? []
    for (const [key, { get, set }] of Object.entries(Object.getOwnPropertyDescriptors(at))) {
      if (get && set && !seen.has(key)) keys.push(key)
      seen.add(key)
    }
    groups.set(at.constructor.name, keys)
  }
  return new Map([...groups].filter(([, keys]) => keys.length > 0))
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
export type Kind = 'number' | 'boolean' | 'string' | 'vector' | 'color' | 'node' | 'other'

export function kindOf(value: unknown): Kind {
  if (value instanceof Vector2) return 'vector'
  if (value instanceof Color) return 'color'
  if (value instanceof Node) return value.isInsideTree ? 'node' : 'other'
  const type = typeof value
  return type === 'number' || type === 'boolean' || type === 'string' ? type : 'other'
}
