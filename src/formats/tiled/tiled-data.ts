// What Tiled knows about a node, beyond what the node shows.
import { array } from 'valibot'
import type { Color, Vector2 } from '../../core/math/index.ts'
import { declareBuiltIn } from '../../core/properties/table.ts'
import { Node, recordOf } from '../../core/scene/nodes/node.ts'
import { nodeError } from '../../core/scene/nodes/record.ts'
import type { Tile } from '../../graphics/tilemap/index.ts'
import { LOADER } from '../../resources/assets/loader.ts'
import { writableProperty } from '../packed/values/properties.ts'
import { isPlain, MOST_NESTING } from '../packed/values/stored-values.ts'
import { type PropertyData, SCHEMAS } from './schema.ts'
import type { TiledSource } from './source.ts'

/** The outline or kind of an object. */
export type TiledShape = 'rectangle' | 'ellipse' | 'capsule' | 'point' | 'polygon' | 'polyline' | 'tile' | 'text'

/** What `tiledData` returns for a map, a layer or an object. */
export interface TiledData {
  /** The layer's or object's id in Tiled. 0 for a map. */
  readonly id: number
  /** Its class in Tiled, or `''`. */
  readonly className: string
  /** Its custom properties, with those of its template and its tile. */
  readonly properties: Readonly<Record<string, unknown>>
  /** Of an object. */
  readonly shape?: TiledShape
  /** Of an object, in pixels, or of a map, in cells. */
  readonly size?: Vector2
  /** An object's outline, in pixels from its origin. */
  readonly points?: readonly Vector2[]
  /** Of a tile object. */
  readonly tile?: Tile
  /** Of a map that has one. */
  readonly backgroundColor?: Color
  /** Of a map: each tile set's properties, and its tiles by their ids in Tiled. */
  readonly tileSets?: readonly TiledTileSet[]
}

/** One of a map's tile sets. */
export interface TiledTileSet {
  readonly name: string
  readonly properties: Readonly<Record<string, unknown>>
  readonly tiles: ReadonlyMap<number, Tile>
}

/** The keys under which a scene stores a node's data. The second also fills the fields of a class that the game gave. */
export const DATA = 'tiled:data'
export const FIELDS = 'tiled:fields'

const dataByNode = /* @__PURE__ */ new WeakMap<Node, TiledData>()

/** The custom properties, class and shape that a node of a Tiled map has there. Throws for any other node. */
export function tiledData(node: Node): TiledData {
  const data = dataByNode.get(node)
  if (data) return data
  throw nodeError(recordOf(node), 'INVALID_ARGUMENT', 'is not a map, a layer or an object from Tiled.')
}

const camelCase = (name: string): string => name.replace(/[ _-]+(.)/g, (_, letter: string) => letter.toUpperCase())

function fillFields(node: Node, fields: object): void {
  for (const [name, value] of Object.entries(fields)) {
    const property = writableProperty(node, name) ?? writableProperty(node, camelCase(name))
    if (property?.form !== 'state') property?.write!.call(node, value)
  }
}

export function teachScenesTiledData(): void {
  declareBuiltIn(Node, {
    [FIELDS]: { get: () => undefined, set: fillFields },
    [DATA]: { get: (node) => dataByNode.get(node), set: (node, data: TiledData) => void dataByNode.set(node, data) },
  })
}

/** Turns an object's id into what a property holds for it. */
export type ObjectFinder = (id: number) => unknown

function valueOf(source: TiledSource, property: PropertyData, findObject: ObjectFinder, depth: number): unknown {
  const { type, value } = property
  const what = `the property "${property.name}"`
  if (depth > MOST_NESTING / 2) throw source.error(property, what, 'It is nested too deeply.')
  const parts = (): PropertyData[] => source.check(what, array(SCHEMAS.property), value, property)
  switch (type) {
    case 'int':
    case 'float':
      return source.check(what, SCHEMAS.number, value, property)
    case 'bool':
      return source.check(what, SCHEMAS.flag, value, property)
    case 'color':
      return value ? source.check(what, SCHEMAS.color, value, property) : null
    case 'object':
      return findObject(source.check(what, SCHEMAS.number, value, property))
    case 'file': {
      if (typeof value !== 'string' || value === '') return ''
      return source.file.tree.get(LOADER).cache.files.pathFromRoot(source.follow(value).url.href)
    }
    case 'list':
      return parts().map((item) => valueOf(source, item, findObject, depth + 1))
    // XML gives the types of a class's members. JSON gives only their values.
    case 'members':
      return readProperties(source, parts(), findObject, depth + 1)
    case 'class':
      return isPlain(value) ? value : {}
    case 'string':
      return value ?? ''
    default:
      throw source.error(property, what, `The type "${type}" is not supported.`)
  }
}

export function readProperties(
  source: TiledSource,
  properties: readonly PropertyData[],
  findObject: ObjectFinder = () => null,
  depth = 0,
): Record<string, unknown> {
  const read = (property: PropertyData): unknown =>
    source.at(property, `the property "${property.name}"`, () => valueOf(source, property, findObject, depth))
  return Object.fromEntries(properties.map((property) => [property.name, read(property)]))
}
