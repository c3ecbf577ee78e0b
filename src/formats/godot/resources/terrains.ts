import {
  freeTerrainNames,
  isMatched,
  peeringsOf,
  type TerrainMode,
  type TerrainTile,
} from '../../../graphics/tilemap/terrain-set.ts'
import { GRID, type TileSet } from '../../../graphics/tilemap/tile-set.ts'
import { choice, number, string } from '../text/kinds.ts'
import type { Reader } from '../text/reader.ts'
import { snakeCase } from '../text/values.ts'

interface ReadSet {
  readonly mode: TerrainMode
  /** By Godot's number. */
  readonly names: Map<number, string>
  readonly tiles: TerrainTile[]
}

/** Gathers a tile set's terrains as its tiles are read. */
export class TerrainReader {
  readonly #tileSet: TileSet
  /** By Godot's number. */
  readonly #sets = new Map<number, ReadSet>()

  /** `reader` has the tile set's own properties. */
  constructor(reader: Reader, tileSet: TileSet) {
    this.#tileSet = tileSet
    const terrains = reader.keys(/^terrain_set_(\d+)\/terrain_(\d+)\/name$/)
    const given = terrains.map(([key, , index]) => reader.get(key, string) || `Terrain ${index}`)
    freeTerrainNames([], given).forEach((name, i) => {
      const [, set, index] = terrains[i]
      const mode = reader.get(`terrain_set_${set}/mode`, choice('cornersAndSides', 'corners', 'sides'))
      if (!this.#sets.has(+set)) this.#sets.set(+set, { mode: mode ?? 'cornersAndSides', names: new Map(), tiles: [] })
      this.#sets.get(+set)!.names.set(+index, name)
    })
    reader.ignore(/^terrain_set_/)
  }

  /** `reader` has the tile's properties. */
  readTile(reader: Reader, id: number): void {
    const set = this.#sets.get(reader.get('terrain_set', number) ?? -1)
    reader.ignore(/^(terrain|probability$)/)
    if (!set) return
    const nameAt = (key: string): string | undefined => set.names.get(reader.get(key, number) ?? -1)
    const terrain = nameAt('terrain')
    const peering = peeringsOf(this.#tileSet[GRID]).flatMap((point, i) => {
      const name = isMatched(set.mode, i) && nameAt(`terrains_peering_bit/${snakeCase(point)}`)
      return name ? [[point, name] as const] : []
    })
    if (!terrain && peering.length === 0) return
    const probability = Math.max(0, reader.get('probability', number) ?? 1)
    set.tiles.push({ id, ...(terrain && { terrain }), peering: Object.fromEntries(peering), probability })
  }

  /** Call once every tile has been read. */
  finish(): void {
    for (const { mode, names, tiles } of this.#sets.values())
      this.#tileSet.addTerrainSet({ mode, terrains: [...names.values()], tiles })
  }
}
