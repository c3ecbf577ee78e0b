// What layers and objects share as they become a scene's nodes.
import type { NodeClass } from '../../core/scene/nodes/node.ts'
import { collectAssets } from '../../resources/assets/collect.ts'
import { SceneBuilder } from '../packed/builder.ts'
import { warnOfLeftOut } from '../packed/left-out.ts'
import { PackedScene } from '../packed/packed-scene.ts'
import { NodeReference } from '../packed/values/stored-values.ts'
import type { MapData } from './schema.ts'
import type { Located, TiledSource } from './source.ts'
import { DATA, FIELDS, type ObjectFinder, type TiledData } from './tiled-data.ts'
import type { Numbering, Tiles } from './tiles.ts'

/** A node to add. */
export interface MapNode {
  readonly parent: number | null
  readonly name: string
  /** Its class in Tiled. */
  readonly className?: string
  /** The class that it gets unless the game has one for `className`. */
  readonly type: NodeClass
  /** What the game's class must extend. Default `type`. */
  readonly base?: NodeClass
  readonly place?: Located
}

export class MapWriter {
  readonly builder = new SceneBuilder()
  readonly source: TiledSource
  readonly map: MapData
  readonly tiles: Tiles
  readonly numbering: Numbering
  /** Objects' node records, by id. */
  readonly objectRows = new Map<number, number>()
  readonly #classes: ReadonlyMap<string, NodeClass>
  readonly #gamesClasses = new Map<number, NodeClass>()
  /** For each name that is taken, as `parent/name`, the last number that was tried after it. */
  readonly #lastNumbers = new Map<string, number>()
  readonly #descriptions: [row: number, describe: (findObject: ObjectFinder) => TiledData][] = []

  constructor(
    source: TiledSource,
    map: MapData,
    tiles: Tiles,
    numbering: Numbering,
    classes: ReadonlyMap<string, NodeClass>,
  ) {
    this.source = source
    this.map = map
    this.tiles = tiles
    this.numbering = numbering
    this.#classes = classes
  }

  classFor(className: string): NodeClass | undefined {
    return this.#classes.get(className)
  }

  /** Adds a node with those of `properties` that are not undefined. */
  add({ parent, name, className = '', type, base = type, place = {} }: MapNode, properties: object): number {
    const own = this.classFor(className)
    if (own && own !== base && !(own.prototype instanceof base)) {
      throw this.source.error(place, `"${name}"`, `The game's class for "${className}" must extend ${base.name}.`)
    }
    const row = this.builder.addNode(own ?? type, { parent, name: this.#freeName(parent, name) })
    if (own) this.#gamesClasses.set(row, own)
    this.set(row, properties)
    return row
  }

  set(row: number, properties: object): void {
    for (const [key, value] of Object.entries(properties)) if (value !== undefined) this.builder.set(row, key, value)
  }

  /** A property may name an object that comes later, so descriptions wait for the end. */
  describe(row: number, describe: (findObject: ObjectFinder) => TiledData): void {
    this.#descriptions.push([row, describe])
  }

  async finish(): Promise<PackedScene> {
    const { builder, source } = this
    const findObject: ObjectFinder = (id) =>
      this.objectRows.has(id) ? new NodeReference(this.objectRows.get(id)!) : null
    for (const [row, describe] of this.#descriptions) {
      const data = describe(findObject)
      builder.set(row, DATA, data)
      if (this.#gamesClasses.has(row)) builder.set(row, FIELDS, { ...outlineFields(data), ...data.properties })
    }
    await Promise.all(collectAssets([...new Set(this.#gamesClasses.values())]).map((asset) => source.file.load(asset)))
    const scene = new PackedScene(builder.state, [...source.leftOut.values()])
    warnOfLeftOut(scene.leftOut)
    return scene
  }

  /** Tiled lets siblings share a name. The second `Coin` becomes `Coin2`. */
  #freeName(parent: number | null, wanted: string): string {
    const taken = this.#lastNumbers
    let number = taken.get(`${parent}/${wanted}`) ?? 1
    let name = wanted
    while (taken.has(`${parent}/${name}`)) name = `${wanted}${++number}`
    taken.set(`${parent}/${name}`, 1).set(`${parent}/${wanted}`, number)
    return name
  }
}

function outlineFields({ shape, size, points }: TiledData): object {
  if (!shape || shape === 'point') return {}
  return { ...(size!.x * size!.y > 0 && { size }), ...(points!.length > 0 && { points, polygon: points }) }
}
