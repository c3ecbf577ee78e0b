import fc from 'fast-check'
import {
  addTerrainSheet,
  eraseTerrain,
  getTerrain,
  paintTerrain,
  rect,
  type TerrainLayout,
  type TerrainMode,
} from 'ironbark'
import { type TerrainTile, tex, TileMapLayer, TileSet, type TileSetOptions, v, type Vector2 } from 'ironbark'
import { expect, test } from 'vitest'
import { everything, throughJson } from '../../formats/packed/support.ts'
import { gameWith, png } from '../../resources/assets/support.ts'

const image = tex('sheet.png')
async function start() {
  const game = await gameWith({ 'sheet.png': png(256, 64) }, { modules: [everything()] })
  await game.tree.assets.load(image)
  return game
}

/** Where each side's middle and each corner lies from the centre of a 16 pixel cell, clockwise from a side. */
const OUTLINES: Record<string, Record<string, number[]>> = {
  square: {
    rightSide: [8, 0],
    bottomRightCorner: [8, 8],
    bottomSide: [0, 8],
    bottomLeftCorner: [-8, 8],
    leftSide: [-8, 0],
    topLeftCorner: [-8, -8],
    topSide: [0, -8],
    topRightCorner: [8, -8],
  },
  isometric: {
    topRightSide: [4, -4],
    rightCorner: [8, 0],
    bottomRightSide: [4, 4],
    bottomCorner: [0, 8],
    bottomLeftSide: [-4, 4],
    leftCorner: [-8, 0],
    topLeftSide: [-4, -4],
    topCorner: [0, -8],
  },
  horizontal: {
    rightSide: [8, 0],
    bottomRightCorner: [8, 4],
    bottomRightSide: [4, 6],
    bottomCorner: [0, 8],
    bottomLeftSide: [-4, 6],
    bottomLeftCorner: [-8, 4],
    leftSide: [-8, 0],
    topLeftCorner: [-8, -4],
    topLeftSide: [-4, -6],
    topCorner: [0, -8],
    topRightSide: [4, -6],
    topRightCorner: [8, -4],
  },
  vertical: {
    topSide: [0, -8],
    topRightCorner: [4, -8],
    topRightSide: [6, -4],
    rightCorner: [8, 0],
    bottomRightSide: [6, 4],
    bottomRightCorner: [4, 8],
    bottomSide: [0, 8],
    bottomLeftCorner: [-4, 8],
    bottomLeftSide: [-6, 4],
    leftCorner: [-8, 0],
    topLeftSide: [-6, -4],
    topLeftCorner: [-4, -8],
  },
}
const outlineOf = ({ shape, offsetAxis }: TileSet) => OUTLINES[shape === 'hexagonal' ? offsetAxis : shape]

/** Two terrains in one set, each with two tiles for every border with nothing. */
function addFullSet(tileSet: TileSet, mode: TerrainMode) {
  const points = Object.keys(outlineOf(tileSet)).filter(
    (name) => mode !== (name.endsWith('Side') ? 'corners' : 'sides'),
  )
  const patterns = Array.from({ length: 1 << points.length }, (_, bits) => points.map((_point, i) => (bits >> i) & 1))
  const isBlob = (on: number[]) =>
    mode !== 'cornersAndSides' || on.every((bit, i) => !bit || i % 2 === 0 || (on[i - 1] && on[(i + 1) % on.length]))
  const tiles = ['a', 'b', 'a', 'b'].flatMap((terrain) =>
    patterns.filter(isBlob).map((on) => ({
      id: tileSet.addTile(image).id,
      terrain,
      peering: Object.fromEntries(points.flatMap((name, i) => (on[i] ? [[name, terrain]] : []))),
    })),
  )
  tileSet.addTerrainSet({ mode, terrains: ['a', 'b'], tiles })
}

const AREA = Array.from({ length: 225 }, (_, i) => v((i % 15) - 7, Math.floor(i / 15) - 7))
const pictureOf = (layer: TileMapLayer) =>
  layer.getUsedCells().map((cell) => `${cell.x},${cell.y}:${layer.getCell(cell)!.id}`)

/** What the cells that share each side and corner were painted with, and what their tiles show there. Found by pixels. */
function meetings(layer: TileMapLayer) {
  const [{ mode, tiles }] = layer.tileSet!.terrainSets
  const byId = new Map<number | undefined, TerrainTile>(tiles.map((tile) => [tile.id, tile]))
  const found = new Map<string, { painted: Set<unknown>; shown: Set<unknown> }>()
  for (const cell of AREA) {
    const [terrain, tile, center] = [getTerrain(layer, cell), byId.get(layer.getCell(cell)?.id), layer.mapToLocal(cell)]
    for (const [name, [x, y]] of Object.entries(outlineOf(layer.tileSet!))) {
      if (mode === (name.endsWith('Side') ? 'corners' : 'sides')) continue
      const key = `${center.x + x},${center.y + y}`
      const meeting = found.get(key) ?? found.set(key, { painted: new Set(), shown: new Set() }).get(key)!
      meeting.painted.add(terrain)
      meeting.shown.add(tile?.peering[name] ?? null)
    }
  }
  return [...found.values()]
}

const GRIDS: Omit<TileSetOptions, 'tileSize'>[] = [
  {},
  { shape: 'isometric' },
  { shape: 'isometric', layout: 'stacked', offsetAxis: 'vertical' },
  { shape: 'hexagonal' },
  { shape: 'hexagonal', layout: 'stackedOffset', offsetAxis: 'vertical' },
  { shape: 'hexagonal', layout: 'stairsRight' },
]
const SOURCES = ['cornersAndSides', 'corners', 'sides', 'blob47', 'sides16', 'corners16']
const CASES = GRIDS.flatMap((grid) =>
  SOURCES.slice(0, grid.shape === 'hexagonal' ? 3 : 6).map((source) => [source, grid] as const),
)

test.each(CASES)('every cell painted from %s on %o matches its neighbours, in any order', async (source, grid) => {
  await start()
  const tileSet = new TileSet({ tileSize: 16, ...grid })
  if (/\d/.test(source)) addTerrainSheet(tileSet, 'a', image, source as TerrainLayout, { variants: [{ at: v(12, 0) }] })
  else addFullSet(tileSet, source as TerrainMode)
  const place = fc.integer({ min: -3, max: 1 })
  const stroke = fc.tuple(
    place,
    place,
    fc.integer({ min: 1, max: 3 }),
    fc.constantFrom('a', null, ...tileSet.terrainSets[0].terrains),
  )
  fc.assert(
    fc.property(fc.array(stroke, { maxLength: 16, size: 'max' }), (strokes) => {
      const [layer, again] = [0, 1].map(() => new TileMapLayer({ tileSet, terrainSeed: 5 }))
      const expected = new Map<string, string | null>()
      for (const [x, y, side, terrain] of strokes) {
        const area = rect(x, y, side, side)
        if (terrain) paintTerrain(layer, area, terrain)
        else eraseTerrain(layer, area)
        for (const cell of AREA) if (area.hasPoint(cell)) expected.set(String(cell), terrain)
      }
      const terrainOf = (cell: Vector2) => expected.get(String(cell)) ?? null
      expect(AREA.map((cell) => getTerrain(layer, cell))).toEqual(AREA.map(terrainOf))
      const isWrong = ({ painted, shown }) => shown.size > 1 || (painted.size === 1 && !shown.has([...painted][0]))
      expect(meetings(layer).filter(isWrong)).toEqual([])
      for (const cell of [...AREA].reverse()) if (terrainOf(cell)) paintTerrain(again, cell, terrainOf(cell)!)
      expect(pictureOf(again)).toEqual(pictureOf(layer))
      for (const node of [layer, again]) node.free()
    }),
    { seed: 17, numRuns: 6 },
  )
})

test('variants come by their weights and by the seed', async () => {
  await start()
  const tileSet = new TileSet({ tileSize: 16 })
  const variants = [
    { at: v(12, 0), probability: 0.25 },
    { at: v(13, 0), probability: 0 },
  ]
  const [rare, never] = addTerrainSheet(tileSet, 'rock', image, 'blob47', { variants }).slice(47)
  const [one, two] = [1, 2].map((terrainSeed) => new TileMapLayer({ tileSet, terrainSeed }))
  for (const layer of [one, two]) paintTerrain(layer, rect(0, 0, 52, 52), 'rock')
  expect([Math.round(one.getUsedCells(rare).length / 100), one.getUsedCells(never).length]).toEqual([5, 0])
  expect(one.getUsedCells(rare)).not.toEqual(two.getUsedCells(rare))
})

test('another set’s border is mended when it is painted over, and other tiles are left alone', async () => {
  await start()
  const tileSet = new TileSet({ tileSize: 16 })
  const road = addTerrainSheet(tileSet, 'road', image, 'sides16')
  addTerrainSheet(tileSet, 'pond', image, 'corners16')
  const statue = tileSet.addTile(image)
  const layer = new TileMapLayer({ tileSet })
  paintTerrain(layer, rect(0, 0, 3, 1), 'road')
  layer.setCell(v(2, 1), statue)
  paintTerrain(layer, v(2, 0), 'pond')
  expect([layer.getCell(v(1, 0))!.id, layer.getCell(v(2, 1))!.id, layer.getUsedCells().length]).toEqual([
    road[15].id,
    statue.id,
    10,
  ])
  layer.setCell(v(2, 0), statue)
  expect(getTerrain(layer, v(2, 0))).toBe(null)
})

test('a copy through JSON remembers what was painted, and paints on alike', async () => {
  const game = await start()
  const tileSet = new TileSet({ tileSize: 16 })
  addTerrainSheet(tileSet, 'pond', image, 'corners16', { variants: [{ at: v(4, 0) }] })
  const layer = new TileMapLayer({ tileSet, terrainSeed: 9 })
  // The cell between these two looks painted.
  paintTerrain(layer, [v(0, 0), v(2, 0)], 'pond')
  const copy = await throughJson(layer, game.tree)
  for (const each of [layer, copy]) {
    eraseTerrain(each, v(0, 0))
    paintTerrain(each, rect(3, 0, 5, 5), 'pond')
  }
  expect([pictureOf(copy), getTerrain(copy, v(1, 0))]).toEqual([pictureOf(layer), null])
})

test('misuse is refused, and changes nothing', async () => {
  await start()
  const tileSet = new TileSet({ tileSize: 16 })
  const layer = new TileMapLayer({ tileSet })
  expect(() => paintTerrain(layer, v(0, 0), 'rock')).toThrow('has no terrains')
  addTerrainSheet(tileSet, 'rock', image, 'blob47')
  expect(() => addTerrainSheet(tileSet, 'rock', image, 'sides16')).toThrow('used once')
  expect(() => paintTerrain(layer, v(0, 0), 'rok')).toThrow('one of "rock"')
  expect(() => paintTerrain(layer, [v(0, 0), v(0.5, 0)], 'rock')).toThrow('whole number')
  expect(() => paintTerrain(layer, rect(0, 0, 9000, 9000), 'rock')).toThrow('number of cells')
  tileSet.addTerrainSet({ mode: 'sides', terrains: ['x'], tiles: [{ id: 0, peering: { topCorner: 'x' } }] })
  expect(() => paintTerrain(layer, v(0, 0), 'rock')).toThrow('no option "topCorner"')
  expect([layer.getUsedCells(), tileSet.tiles.length]).toEqual([[], 47])
})
