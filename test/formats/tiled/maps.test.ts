import { deflateSync, gzipSync } from 'node:zlib'
import fc from 'fast-check'
import {
  AnimatedSprite2D,
  Color,
  Label,
  type Node,
  Node2D,
  PackedScene,
  Parallax2D,
  Sprite2D,
  TileMapLayer,
  v,
  Vector2,
} from 'ironbark'
import { physics } from 'ironbark/physics'
import { tiled, tiledData, tiledMap } from 'ironbark/tiled'
import { beforeEach, expect, test, vi } from 'vitest'
import { contentsOf, type Folder, gameWith, png } from '../../resources/assets/support.ts'
import { base64, FILES, jsonMap, PROBES, tileLayer, zstdRuns } from './fixtures.ts'

class Door extends Node2D {
  leadsTo: Node | null = null
  isLocked = false
  size = Vector2.ZERO
}

let warn
beforeEach(() => {
  warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  return () => warn.mockRestore()
})

async function load(path: string, files: Folder = {}, modules = [tiled({ classes: { Door } })]) {
  const game = await gameWith({ ...FILES, ...files }, { modules })
  const scene = await game.tree.assets.load(tiledMap(path))
  return { game, scene, map: game.scene.add(scene.instantiate()) }
}
const loadJson = (layers: object[], more = {}) => load('maps/m.tmj', { 'maps/m.tmj': jsonMap(layers, more) })
const idsOf = (layer: TileMapLayer) => layer.getUsedCells().map((cell) => [cell.x, cell.y, layer.getCell(cell)!.id])

test.each([
  ['clean', FILES['maps/cave.tmx']],
  ['with a BOM and CRLF', `\ufeff${FILES['maps/cave.tmx'].replaceAll('\n', '\r\n')}`],
])('layers, objects, templates and properties are read: %s', async (_, text) => {
  const { map, scene } = await load('maps/cave.tmx', { 'maps/cave.tmx': text })
  expect(tiledData(map)).toMatchObject({
    properties: { title: 'Höhle &\n洞窟' },
    backgroundColor: Color.from('#102030'),
  })
  const far = map.getNode('World/FarParallax/Far', TileMapLayer)
  expect(idsOf(far)).toEqual([
    [-2, 4, 0],
    [-1, 4, 1],
  ])
  expect([far.modulate, (far.parent as Parallax2D).scrollScale]).toEqual([Color.from('#ff000080'), v(0.25, 1)])
  expect(far.getCell(v(-2, 4))!.data).toEqual({ slippery: true })
  expect(far.getCell(v(-1, 4))!.frames.map(({ duration }) => duration)).toEqual([0.1, 0.3])
  expect([map.getNode('World', Node2D).alpha, map.getNode('World/Sky', Parallax2D).repeat]).toEqual([0.5, 'x'])

  const [door, other] = [map.getNode('Things/Door', Door), map.getNode('Things/Door2', Door)]
  expect(door.leadsTo).toBe(other)
  expect([door.isLocked, door.position, door.rotationDegrees, other.size]).toEqual([true, v(8, 9), 90, v(40, 24)])
  expect(tiledData(door).properties.loot).toEqual([3, 'sets/tree.png'])
  expect(tiledData(map.getNode('Things/Pond'))).toMatchObject({ shape: 'ellipse', points: { length: 16 } })
  expect([map.getNode('Things/Sign', Label).x, map.getNode('Things/Torch', AnimatedSprite2D).scale]).toEqual([
    30,
    v(2, 1),
  ])
  expect(scene.leftOut).toEqual([{ file: 'maps/cave.tmx', line: 26, message: expect.stringContaining('underline') }])
  expect(warn).toHaveBeenCalledOnce()

  const copy = PackedScene.pack(map, { inherit: false }).instantiate()
  expect(tiledData(copy.getNode('Things/Door')).properties['leads to']).toBe(copy.getNode('Things/Door2'))
})

test('collision follows each of the eight orientations, and a flipped, scaled tile object', async () => {
  const { game } = await load('maps/slopes.tmj', {}, [tiled(), physics()])
  game.step(2)
  expect(PROBES.map(({ x, y }) => ({ x, y, isSolid: game.tree.physics.intersectPoint(v(x, y)).length > 0 }))).toEqual(
    PROBES,
  )
})

test.each([
  [[1, 0, 0, 15], {}],
  [base64([1, 0, 0, 15]), { encoding: 'base64' }],
  [base64([1, 0, 0, 15], gzipSync), { encoding: 'base64', compression: 'gzip' }],
  [base64([1, 0, 0, 15], deflateSync), { encoding: 'base64', compression: 'zlib' }],
  [
    Buffer.from([
      0x28,
      0xb5,
      0x2f,
      0xfd,
      0x20,
      16,
      129,
      0,
      0,
      ...Buffer.from(base64([1, 0, 0, 15]), 'base64'),
    ]).toString('base64'),
    { encoding: 'base64', compression: 'zstd' },
  ],
])('every encoding gives the same cells', async (data, encoding) => {
  const { map } = await loadJson([tileLayer(data, encoding)])
  expect(idsOf(map.getNode('Ground', TileMapLayer))).toEqual([
    [0, 0, 0],
    [1, 1, 2],
  ])
})

test.each([
  [{ orientation: 'isometric' }, [32, 8], [48, 16], [16, 16]],
  [{ orientation: 'staggered', staggeraxis: 'y', staggerindex: 'odd' }, [16, 8], [48, 8], [32, 16]],
  [{ orientation: 'staggered', staggeraxis: 'x', staggerindex: 'even' }, [16, 16], [32, 8], [16, 32]],
  [{ orientation: 'hexagonal', staggeraxis: 'y', staggerindex: 'even', hexsidelength: 8 }, [32, 8], [64, 8], [16, 20]],
  [{ orientation: 'hexagonal', staggeraxis: 'x', staggerindex: 'odd', hexsidelength: 16 }, [16, 8], [40, 16], [16, 24]],
])('cells lie where Tiled shows them: %o', async (grid, ...centers) => {
  const objects = { type: 'objectgroup', name: 'Things', objects: [{ id: 1, x: 24, y: 8, point: true }] }
  const { map } = await loadJson([tileLayer([1, 1, 1, 1]), objects], { ...grid, tilewidth: 32 })
  const layer = map.getNode('Ground', TileMapLayer)
  const found = [v(0, 0), v(1, 0), v(0, 1)].map((cell) => layer.toGlobal(layer.mapToLocal(cell)))
  expect(found.map(({ x, y }) => [x, y])).toEqual(centers)
  expect(map.getNode('Things/Object1', Node2D).position).toEqual(grid.orientation === 'isometric' ? found[1] : v(24, 8))
})

test.each([
  [{ orientation: 'hexagonal', hexsidelength: 50 }, v(2560, 2760), v(64, 88)],
  [{ orientation: 'hexagonal', hexsidelength: 51 }, v(2560, 2800), v(64, 89)],
  [{ orientation: 'hexagonal', hexsidelength: 30, staggeraxis: 'x' }, v(1880, 3520), v(64, 88)],
  [{ orientation: 'staggered' }, v(2560, 1760), v(64, 88)],
  [{ orientation: 'isometric', height: 41 }, v(1300, 3560), v(65, 89)],
])('cell (40, 40) of 65 x 89 pixels lies where Tiled rounds it to: %o', async (grid, corner, size) => {
  const { map } = await loadJson([tileLayer([1, 1, 1, 1])], { ...grid, tilewidth: 65, tileheight: 89 })
  const layer = map.getNode('Ground', TileMapLayer)
  expect(layer.tileSet!.tileSize).toEqual(size)
  expect(layer.toGlobal(layer.mapToLocal(v(40, 40))).sub(size.div(2))).toEqual(corner)
})

test('a tile object on an isometric map starts on a whole pixel', async () => {
  const objects = [{ id: 1, gid: 15, x: 21, y: 10, width: 7, height: 24 }]
  const grid = { orientation: 'isometric', tilewidth: 17, tileheight: 10, height: 3 }
  const { map } = await loadJson([{ type: 'objectgroup', name: 'Things', objects }], grid)
  const tree = map.getNode('Things/Object1', Sprite2D)
  // Its foot is at (34.35, 15.5).
  expect(tree.toGlobal(tree.getRect().position).distanceTo(v(31, -8))).toBeCloseTo(0)
})

const withTiles = (tiles: object[], more = {}) => ({
  tilesets: [{ firstgid: 1, name: 'set', image: 'set.png', tilewidth: 64, tileheight: 96, tiles, ...more }],
})
const loadTiles = (layers: object[], set: object, files: Folder = {}) =>
  load('m.tmj', { 'm.tmj': jsonMap(layers, set), 'set.png': png(192, 96), ...files })
const tilesOf = (map: Node) => tiledData(map).tileSets![0].tiles

test.each([
  ['JSON', 'set.tsj'],
  ['XML', 'set.tsx'],
])("collision on an isometric tile set's grid is projected: %s", async (_, source) => {
  const square = { id: 0, objectgroup: { objects: [{ width: 32, height: 32 }] } }
  const { map } = await loadTiles(
    [],
    { tilesets: [{ firstgid: 1, source }] },
    {
      'set.tsj': withTiles([square], { grid: { orientation: 'isometric', width: 64, height: 32 } }).tilesets[0],
      'set.tsx': `<tileset tilewidth="64" tileheight="96"><grid orientation="isometric" width="64" height="32"/>
      <image source="set.png"/><tile id="0"><objectgroup><object width="32" height="32"/></objectgroup></tile></tileset>`,
    },
  )
  expect(tilesOf(map).get(0)!.collision[0].points).toEqual([v(32, 64), v(64, 80), v(32, 96), v(0, 80)])
})

test("a tile's collision may come from a template", async () => {
  const ledge = { object: { width: 8, height: 2, properties: [{ name: 'oneWay', type: 'bool', value: true }] } }
  const tile = { id: 0, objectgroup: { objects: [{ template: 'ledge.tj', x: 1, y: 5 }] } }
  const { map } = await loadTiles([], withTiles([tile]), { 'ledge.tj': ledge })
  expect(tilesOf(map).get(0)!.collision).toMatchObject([{ points: [v(1, 5), v(9, 5), v(9, 7), v(1, 7)], oneWay: true }])
})

test('tiles are numbered by the image as it is, and a count of columns that differs is listed', async () => {
  const { map, scene } = await loadTiles([], withTiles([], { columns: 2 }))
  expect(tilesOf(map).size).toBe(3)
  expect(scene.leftOut).toMatchObject([{ message: expect.stringContaining('2 columns of "set": its image has 3') }])
})

test("a tile object's offset grows with its picture, whatever size the tile has in a layer", async () => {
  const things = { type: 'objectgroup', name: 'Things', objects: [{ id: 1, gid: 1, y: 96, width: 64, height: 96 }] }
  const { map } = await loadTiles([things], withTiles([], { tilerendersize: 'grid', tileoffset: { x: 8, y: 12 } }))
  const sprite = map.getNode('Things/Object1', Sprite2D)
  expect(sprite.toGlobal(sprite.getRect().position)).toEqual(v(8, 12))
})

const animated = (...frames: number[][]) =>
  withTiles([{ id: 2, animation: frames.map(([tileid, duration]) => ({ tileid, duration })) }])

test.each([
  [1, []],
  [3, [expect.stringContaining('it shows tile 9')]],
])('a frame that the set lacks is dropped, and listed only if its tile is used: %i', async (gid, messages) => {
  const { map, scene } = await loadTiles([tileLayer([gid, gid, 0, 0])], animated([0, 100], [9, 200], [1, 300]))
  expect(
    tilesOf(map)
      .get(2)!
      .frames.map(({ duration }) => duration),
  ).toEqual([0.1, 0.3])
  expect(scene.leftOut.map(({ message }) => message)).toEqual(messages)
})

test('a frame of 0 ms halts an animation', async () => {
  const things = { type: 'objectgroup', name: 'Things', objects: [{ id: 1, gid: 3 }] }
  const { game, map } = await loadTiles([things], animated([0, 100], [1, 0], [2, 100]))
  expect(
    tilesOf(map)
      .get(2)!
      .frames.map(({ duration }) => duration),
  ).toEqual([0.1, Infinity])
  const door = map.getNode('Things/Object1', AnimatedSprite2D)
  game.step(60)
  expect([door.frame, door.isPlaying]).toEqual([1, false])
})

const zeros = Buffer.alloc(64 * 1024 * 1024)
const packed = (data: string, compression: string) => jsonMap([tileLayer(data, { encoding: 'base64', compression })])
const xmlMap = (inside: string) =>
  `<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">\n${inside}</map>`

test.each([
  [
    'a gzip bomb',
    () => packed(gzipSync(zeros, { level: 1 }).toString('base64'), 'gzip'),
    /"Ground".*more than its 4 cells/,
  ],
  ['a zstd bomb', () => packed(zstdRuns(50_000, 131_072, 0), 'zstd'), /more than its 4 cells/],
  ['a vast zstd window', () => packed(zstdRuns(50_000, 0, 0, 30), 'zstd'), /window is too large/],
  ['a vast layer', () => jsonMap([tileLayer([], { width: 1e6, height: 1e6 })]), /limit of 16,777,216 cells/],
  ['a vast file', () => Buffer.concat([zeros, Buffer.of(0)]), /64 MB/],
  ['an unknown tile', () => jsonMap([tileLayer([0, 0, 0, 7])]), /"Ground": No tile set has the tile 7/],
  ['an unsupported grid', () => jsonMap([], { orientation: 'oblique' }), /maps\/m.tmj.*"orientation"/],
  ['a turned hexagon', () => jsonMap([tileLayer([0x20000001, 0, 0, 0])], { orientation: 'hexagonal' }), /60 or 120/],
  ['a missing tile set', () => jsonMap([], { tilesets: [{ firstgid: 1, source: 'gone.tsx' }] }), /maps\/gone.tsx/],
  ['a bad number', () => xmlMap('\n<layer opacity="half"/>'), /m.tmj:3.*"opacity"/],
  ['broken XML', () => xmlMap('<layer>\n'), /line 3/],
  ['broken JSON', () => '{\n"a": 1,\n}', /line 3/],
  ['entities', () => `<!DOCTYPE map [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>${xmlMap('&b;')}`, /entity/],
  ['deep groups', () => xmlMap('<group>'.repeat(50_000) + '</group>'.repeat(50_000)), /nested too deeply/],
  [
    'a template cycle',
    () =>
      '{"orientation":"orthogonal","width":1,"height":1,"tilewidth":1,"tileheight":1,"object":{"template":"m.tmj"},"layers":[{"type":"objectgroup","objects":[{"template":"m.tmj"}]}]}',
    /names a template itself/,
  ],
])('%s is refused with its cause', async (_, make, cause) => {
  await expect(load('maps/m.tmj', { 'maps/m.tmj': make() })).rejects.toThrow(cause)
})

test('a fault in a JSON file has its line, and class properties gain none', async () => {
  const stats = { 2: { line: 'mine' }, 1: { motto: '{"\\' } }
  const things = { type: 'objectgroup', properties: [{ name: 'stats', type: 'class', value: stats }] }
  const textOf = (layer) =>
    JSON.stringify(jsonMap([{ ...things, name: 'Things' }, layer]), null, 1).replaceAll('\n', '\r\n')
  const { map } = await load('maps/m.tmj', { 'maps/m.tmj': textOf(tileLayer([0, 0, 0, 0])) })
  expect(tiledData(map.getNode('Things')).properties).toEqual({ stats })
  for (const layer of [tileLayer([0, 0, 0, 7]), tileLayer([], { opacity: 'half' })]) {
    const text = textOf(layer)
    const lineOfBrace = text.split('\n').findIndex((line) => line.includes('"tilelayer"'))
    await expect(load('maps/m.tmj', { 'maps/m.tmj': text })).rejects.toThrow(`In maps/m.tmj:${lineOfBrace}, `)
  }
})

test('a mutated map, tile set or template loads, or is refused with a reason', async () => {
  const paths = ['maps/cave.tmx', 'maps/slopes.tmj', 'sets/slopes.tsx', 'sets/props.tsj', 'sets/door.tx']
  const junk = fc.constantFrom(
    '',
    '0',
    '-1',
    '1e99',
    '4294967295',
    '0.5',
    'null',
    '[]',
    '{}',
    '__proto__',
    'class',
    'list',
    '<',
    '"',
  )
  const mutation = fc.tuple(fc.constantFrom(...paths), fc.nat(), junk)
  const files: Folder = {}
  const maps = fc.sample(mutation, { seed: 1, numRuns: 150 }).map(([path, place, replacement], run) => {
    const words = String(contentsOf(FILES[path])).split(/([\w.#+/=-]*\w)/)
    words[(place % (words.length >> 1)) * 2 + 1] = replacement
    for (const [name, file] of Object.entries({ ...FILES, [path]: words.join('') })) files[`${run}/${name}`] = file
    return `${run}/${path === 'maps/slopes.tmj' ? path : 'maps/cave.tmx'}`
  })
  const game = await gameWith(files, { modules: [tiled({ classes: { Door } })] })
  const unexplained: string[] = []
  for (const path of maps) {
    try {
      const map = game.scene.add((await game.tree.assets.load(tiledMap(path))).instantiate())
      game.step()
      map.free()
    } catch (error: any) {
      const isExplained =
        /^(ASSET_LOAD_FAILED|INVALID_SCENE)$/.test(error.code) &&
        !/Cannot read|not a function|not iterable/.test(error.message)
      if (!isExplained) unexplained.push(error.message)
    }
  }
  expect(unexplained).toEqual([])
}, 60_000)
