import { TileSet, v } from 'ironbark'
import { art } from '../assets.ts'

export const tileSet = new TileSet({ tileSize: 32, data: { hurts: false } })

const atlas = tileSet.addAtlas(art.terrain)
const solid = { collision: true }
const hurts = { data: { hurts: true } }
const waves = [0, 1, 2, 3, 4, 5, 6, 7].map((column) => ({ texture: atlas.picture(column, 1), duration: 0.12 }))

/** Those with a side to them face left, and are flipped for the right. */
export const tiles = {
  turf: atlas.addTile(0, 0, solid),
  turfEdge: atlas.addTile(1, 0, solid),
  soil: atlas.addTile(2, 0, solid),
  stones: atlas.addTile(3, 0, solid),
  cliff: atlas.addTile(4, 0, solid),
  slope: atlas.addTile(5, 0, { collision: [{ points: [v(0, 32), v(32, 0), v(32, 32)] }] }),
  underSlope: atlas.addTile(6, 0, solid),
  ledge: atlas.addTile(7, 0, { collision: [{ points: [v(0, 0), v(32, 0), v(32, 10), v(0, 10)], oneWay: true }] }),
  waves: atlas.addTile(0, 1, { frames: waves, zIndex: 1 }),
  water: atlas.addTile(0, 2, { ...hurts, zIndex: 1 }),
  thorns: atlas.addTile(1, 2, hurts),
  grass: atlas.addTile(2, 2),
  flowers: atlas.addTile(3, 2),
  bush: tileSet.addTile(art.bush),
  tree: tileSet.addTile(art.tree, { offset: v(0, -64) }),
}
