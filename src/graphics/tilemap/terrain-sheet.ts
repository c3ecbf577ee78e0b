import { checkChoice, checkInteger, checkKeys, checkNumber, invalid } from '../../core/checks.ts'
import { Vector2, type Vector2Like } from '../../core/math/index.ts'
import type { Texture } from '../../resources/textures/texture.ts'
import { peeringFromTop, peeringsOf, type TerrainMode, type TerrainTile } from './terrain-set.ts'
import type { TileAtlasOptions } from './tile-atlas.ts'
import { GRID, type TileSet } from './tile-set.ts'
import { checkArray, type Tile, type TileOptions } from './tile.ts'

/** A place in a sheet that has no tile. */
const _ = -1

/** Each picture as bits, clockwise from 1 for the top side and 2 for the top right corner, to 128 for the top left. */
// prettier-ignore
const LAYOUTS = {
  blob47: {
    mode: 'cornersAndSides',
    rows: [
      [16, 20, 84, 80, 213,  92, 116,  87, 28, 125, 124, 112],
      [17, 21, 85, 81,  29, 127, 253, 113, 31, 119,   _, 245],
      [ 1,  5, 69, 65,  23, 223, 247, 209, 95, 255, 221, 241],
      [ 0,  4, 68, 64, 117,  71, 197,  93,  7, 199, 215, 193],
    ],
  },
  sides16: {
    mode: 'sides',
    rows: [
      [16, 20, 84, 80],
      [17, 21, 85, 81],
      [ 1,  5, 69, 65],
      [ 0,  4, 68, 64],
    ],
  },
  corners16: {
    mode: 'corners',
    rows: [
      [ 32,  10, 168,  40],
      [136,  42, 170, 162],
      [  2, 130, 138, 160],
      [  _,   8,  34, 128],
    ],
  },
} satisfies Record<string, { mode: TerrainMode; rows: number[][] }>

/** The usual arrangements of one terrain's tiles. */
export type TerrainLayout = keyof typeof LAYOUTS

/** Another picture for one of a sheet's tiles. Columns and rows count from the sheet's `origin`. */
export interface TerrainVariant {
  readonly at: Vector2Like
  /** The picture that it may stand in for. Default: the one that the terrain fills. */
  readonly like?: Vector2Like
  /** Its weight, where the sheet's own picture has 1. Default 1. */
  readonly probability?: number
}

/** What `addTerrainSheet` takes, besides how the image is cut up. */
export interface TerrainSheetOptions<Data extends object = Record<string, unknown>> extends TileAtlasOptions {
  /** The column and row of the image at which the sheet begins. Default (0, 0). */
  origin?: Vector2Like
  /** Default: none. */
  variants?: readonly TerrainVariant[]
  /** What each tile is besides its picture, such as `collision`. */
  tile?: TileOptions<Data>
}

/** Adds a terrain, and its tiles, from an image in one of the usual layouts. Returns the tiles, row by row. */
export function addTerrainSheet<Data extends object>(
  tileSet: TileSet<Data>,
  name: string,
  texture: Texture,
  layout: TerrainLayout,
  options: NoInfer<TerrainSheetOptions<Data>> = {},
): Tile<Data>[] {
  checkKeys('addTerrainSheet', options, ['origin', 'variants', 'tile', 'tileSize', 'margin', 'spacing'])
  const { origin = Vector2.ZERO, variants = [], tile: tileOptions, ...cut } = options
  const { mode, rows } = LAYOUTS[checkChoice('layout', layout, Object.keys(LAYOUTS) as TerrainLayout[])]
  const grid = tileSet[GRID]
  if (peeringsOf(grid).length !== 8)
    throw invalid("For a sheet, the tile set's shape", 'square or isometric', grid.shape)
  if (typeof name !== 'string' || name === '' || tileSet.terrainSets.some(({ terrains }) => terrains.includes(name)))
    throw invalid("A terrain's name", 'text that is used once in its tile set', name)

  const own = rows.flatMap((row, y) => row.flatMap((bits, x) => (bits === _ ? [] : { x, y, bits, probability: 1 })))
  const extra = checkArray('variants', variants).map((variant) => {
    const { at, like, probability = 1 } = checkKeys('A variant', variant, ['at', 'like', 'probability'])
    const bits = like ? own.find(({ x, y }) => x === like.x && y === like.y)?.bits : Math.max(...rows.flat())
    if (bits === undefined)
      throw invalid('What a variant is like', "one of the sheet's pictures", `${like!.x}, ${like!.y}`)
    const [x, y] = [
      checkInteger("A variant's column", at?.x, -origin.x),
      checkInteger("A variant's row", at.y, -origin.y),
    ]
    return { x, y, bits, probability: checkNumber('probability', probability, 0) }
  })
  const atlas = tileSet.addAtlas(texture, cut)
  const tiles = [...own, ...extra].map(({ x, y, bits, probability }): TerrainTile => {
    const { id } = atlas.addTile(origin.x + x, origin.y + y, tileOptions)
    const peering = peeringFromTop(
      grid,
      Array.from({ length: 8 }, (_none, i) => (bits & (1 << i) ? name : undefined)),
    )
    // A corner tile has no terrain of its own, which lets a cell's terrain spread to its corners.
    return { id, peering, probability, ...(mode !== 'corners' && { terrain: name }) }
  })
  tileSet.addTerrainSet({ mode, terrains: [name], tiles })
  return tiles.map(({ id }) => tileSet.tiles[id])
}
