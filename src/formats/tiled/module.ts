import { checkKeys, invalid } from '../../core/checks.ts'
import { Vector2 } from '../../core/math/index.ts'
import type { Module } from '../../core/modules/module.ts'
import { NodeClasses } from '../../core/modules/registry.ts'
import type { NodeClass } from '../../core/scene/nodes/node.ts'
import { Node2D } from '../../core/scene/nodes/node2d.ts'
import { Asset } from '../../resources/assets/asset.ts'
import { type AssetFile, AssetFormats } from '../../resources/assets/format.ts'
import type { TextureFilter } from '../../resources/textures/texture-page.ts'
import { checkTextureOptions } from '../../resources/textures/texture.ts'
import { registerMaker } from '../packed/json/resources.ts'
import type { PackedScene } from '../packed/packed-scene.ts'
import { LayerWriter } from './layers.ts'
import { MapWriter } from './map-writer.ts'
import { SCHEMAS } from './schema.ts'
import { TiledSource } from './source.ts'
import { readProperties, teachScenesTiledData } from './tiled-data.ts'
import { Tiles } from './tiles.ts'

const FORMAT = 'tiled'

/** What `tiled()` takes. */
export interface TiledOptions {
  /** The node class for each class of object, layer or map in Tiled. Those in `sceneClasses` count too. Default none. */
  classes?: Readonly<Record<string, new () => Node2D>>
}

/** What `tiledMap()` takes. */
export interface TiledMapOptions {
  /** For the map's images. Default: `'linear'`, or `'nearest'` in a pixel-art viewport. */
  filter?: TextureFilter
}

async function loadMap(
  file: AssetFile,
  { filter }: TiledMapOptions,
  classes: Map<string, NodeClass>,
): Promise<PackedScene> {
  const source = new TiledSource(file)
  const map = await source.read('the map', SCHEMAS.map)
  const tiles = source.at(map, 'the map', () => new Tiles(map, filter))
  const numbering = await tiles.load(source, map.tilesets)
  const writer = new MapWriter(source, map, tiles, numbering, classes)
  const name = /([^/]*?)(\.[^./]*)?$/.exec(file.path)![1] || 'Map'
  const root = writer.add({ parent: null, name, className: map.class, type: Node2D, place: map }, {})
  writer.describe(root, (findObject) => ({
    id: 0,
    className: map.class,
    properties: readProperties(source, map.properties, findObject),
    size: new Vector2(map.width, map.height),
    backgroundColor: map.backgroundcolor,
    tileSets: numbering
      .map(([, sheet]) => ({ name: sheet.name, properties: sheet.properties, tiles: sheet.tiles }))
      .reverse(),
  }))
  await new LayerWriter(writer).addAll(map.layers)
  return writer.finish()
}

/** A Tiled map, TMX or TMJ, with its tile sets, templates and images. The game needs the `tiled()` module. */
export function tiledMap(path: string | URL, options: TiledMapOptions = {}): Asset<PackedScene> {
  checkTextureOptions(checkKeys('tiledMap', options, ['filter']))
  return new Asset<PackedScene>(FORMAT, path, { filter: options.filter })
}

/** The module that reads Tiled maps. List it in the game's `modules`. */
export function tiled(options: TiledOptions = {}): Module {
  const classes = Object.entries(checkKeys('tiled', options, ['classes']).classes ?? {})
  for (const [name, type] of classes) {
    if (type !== Node2D && !(type?.prototype instanceof Node2D)) {
      throw invalid(name, 'a class that extends Node2D', type)
    }
  }
  return {
    name: 'tiled',
    start: {
      core(context) {
        teachScenesTiledData()
        context.register(AssetFormats, FORMAT, {
          load: (file, settings: TiledMapOptions) =>
            loadMap(file, settings, new Map<string, NodeClass>([...context.entries(NodeClasses), ...classes])),
        })
      },
      scene: (context) => registerMaker(context, 'tiledMap', tiledMap),
    },
  }
}
