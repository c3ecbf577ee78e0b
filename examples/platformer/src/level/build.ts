// Turns the plan into nodes. The scripts know nothing of the plan: they need only a tile layer named "Ground", and
// actors whose origins are at their feet.
import { Node2D, TileMapLayer, v } from 'ironbark'
import { Beetle } from '../actors/beetle.ts'
import { Coin } from '../actors/coin.ts'
import { Crate } from '../actors/crate.ts'
import { Flag } from '../actors/flag.ts'
import { Fox } from '../actors/fox.ts'
import { Raft } from '../actors/raft.ts'
import { PLAN } from './plan.ts'
import { tiles, tileSet } from './tiles.ts'

type TileName = keyof typeof tiles

const ACTORS: Record<string, new () => Node2D> = { P: Fox, o: Coin, e: Beetle, c: Crate, R: Raft, F: Flag }
const SCENERY: Record<string, TileName> = { T: 'tree', b: 'bush', '*': 'flowers', '"': 'grass' }
const GROUND: Record<string, TileName> = { '<': 'slope', '>': 'slope', '=': 'ledge', '^': 'thorns' }

const signAt = (x: number, y: number) => PLAN[y]?.[x] ?? '#'
const isEarth = (x: number, y: number) => '#<>'.includes(signAt(x, y))

/** Picks a tile by its neighbours, and says whether to flip it. */
function groundAt(x: number, y: number): [TileName | undefined, boolean] {
  const [sign, above] = [signAt(x, y), signAt(x, y - 1)]
  if (sign === '~') return [above === '~' ? 'water' : 'waves', false]
  if (sign !== '#') return [GROUND[sign], sign === '>']
  if (above === '<' || above === '>') return ['underSlope', above === '>']
  const isEdge = !isEarth(x - 1, y) || !isEarth(x + 1, y)
  if (isEdge) return [above === '#' ? 'cliff' : 'turfEdge', isEarth(x - 1, y)]
  return [above !== '#' ? 'turf' : (x * x + y * 7) % 5 === 1 ? 'stones' : 'soil', (x * y) % 3 === 0]
}

export function buildLevel(): Node2D {
  const level = new Node2D({ name: 'Level' })
  const scenery = level.add(new TileMapLayer({ name: 'Scenery', tileSet }))
  const ground = level.add(new TileMapLayer({ name: 'Ground', tileSet }))
  PLAN.forEach((row, y) =>
    row.split('').forEach((sign, x) => {
      const [name, flipH] = groundAt(x, y)
      if (name) ground.setCell(v(x, y), tiles[name], { flipH })
      if (sign in SCENERY) scenery.setCell(v(x, y), tiles[SCENERY[sign]])
      if (sign in ACTORS) level.add(new ACTORS[sign]()).position = ground.mapToLocal(v(x, y)).add(v(0, 16))
    }),
  )
  return level
}
