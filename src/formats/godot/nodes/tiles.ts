import { TileMapLayer } from '../../../graphics/tilemap/index.ts'
import { cellCode, CELLS } from '../../../graphics/tilemap/stored-cells.ts'
import { tileKey, tileSet, tilesOf } from '../resources/tiles.ts'
import { bool, bytes, mapped, mismatch, numbers } from '../text/kinds.ts'
import type { Kind, Reader } from '../text/reader.ts'
import type { Properties, Property } from '../text/values.ts'
import { drawn, node2d } from './core.ts'
import { alike, extend, type NodeTypes } from './node-type.ts'

/** A cell is six 16-bit words: x, y, the source, a column and a row there, and the alternative with three flags. */
const CELL_BYTES = 12
const FLIP_H = 1 << 12
const FLIP_V = 1 << 13
const TRANSPOSE = 1 << 14
/** What the layers of a `TileMap` take from it. */
const SHARED_BY_LAYERS = ['tile_set', 'material', 'self_modulate']

/** A layer's cells follow a version of two bytes. */
const layerCells: Kind<DataView> = (value, site) => {
  const data = bytes(value, site)
  if (data[0] || data[1]) mismatch(site, 'in version 0 of its format')
  return new DataView(data.slice(2).buffer)
}
const mapCells = mapped(numbers, (words) => new DataView(Int32Array.from(words).buffer))

function cells(reader: Reader): Int32Array | undefined {
  const whole =
    (kind: Kind<DataView>): Kind<DataView> =>
    (value, site) => {
      const view = kind(value, site)
      return view.byteLength % CELL_BYTES === 0 ? view : mismatch(site, `whole cells of ${CELL_BYTES} bytes`)
    }
  const set = reader.get('tile_set', tileSet)
  const view = reader.get('tile_map_data', whole(layerCells)) ?? reader.get('tile_data', whole(mapCells))
  if (!view) return undefined
  const tiles = set && tilesOf.get(set)
  const result: number[] = []
  for (let at = 0; at < view.byteLength; at += CELL_BYTES) {
    const word = (index: number): number => view.getInt16(at + index * 2, true)
    const flags = word(5)
    const tile = tiles?.get(tileKey(word(2), word(3), word(4), flags & (FLIP_H - 1)))
    const orientation = { flipH: !!(flags & FLIP_H), flipV: !!(flags & FLIP_V), transpose: !!(flags & TRANSPOSE) }
    if (tile) result.push(word(0), word(1), cellCode(tile, orientation))
  }
  const lost = view.byteLength / CELL_BYTES - result.length / 3
  if (lost > 0) reader.omit('tile_map_data', `${lost} cells are left out: the tile set has no picture tile for them.`)
  return Int32Array.from(result)
}

/** The properties of a `TileMapLayer` for each layer of the older `TileMap`. */
export function layersOf(map: Properties): Map<string, Property>[] {
  const layers: Map<number, Map<string, Property>> = new Map()
  const shared = [...map].filter(([key]) => SHARED_BY_LAYERS.includes(key))
  for (const [key, property] of map) {
    const [, index, name] = /^layer_(\d+)\/(.+)/.exec(key) ?? []
    if (!name) continue
    if (!layers.has(+index)) layers.set(+index, new Map(shared))
    layers.get(+index)!.set(name === 'enabled' ? 'visible' : name, property)
  }
  return [...layers.values()]
}

const QUADRANTS = '.*quadrant_size .*visibility_mode'

export const TILE_TYPES: NodeTypes = {
  TileMapLayer: extend(
    drawn,
    TileMapLayer,
    { ...alike({ tileSet, collisionEnabled: bool }), [CELLS]: cells },
    `${QUADRANTS} name navigation_enabled occlusion_enabled`,
  ),
  TileMap: extend(node2d, node2d.class, {}, `${QUADRANTS} format tile_set layer_\\d+/.*`),
}
