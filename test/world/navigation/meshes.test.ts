import { Node2D, Random, rect, Texture, TileMapLayer, TileSet, v } from 'ironbark'
import {
  bakeNavigationPolygon,
  navigation,
  NavigationLink2D,
  NavigationObstacle2D,
  NavigationPolygon,
  NavigationRegion2D,
} from 'ironbark/navigation'
import {
  AnimatableBody2D,
  Area2D,
  CharacterBody2D,
  physics,
  StaticBody2D,
  WorldBoundaryShape2D,
} from 'ironbark/physics'
import { describe, expect, test } from 'vitest'
import { codeOf, setUp } from '../../core/scene/support.ts'
import { everything, own, throughJson } from '../../formats/packed/support.ts'
import { circle, shaped } from '../physics/support.ts'
import { box, lengthOf, setUpMap, textOf } from './mesh-support.ts'

describe('a path', () => {
  test('is taut, and keeps its radius from corners where there is room', async () => {
    const { map, ground } = await setUpMap()
    const region = ground(0, 0, 300, 200, { holes: [box(100, 4, 100, 146)] })
    expect(textOf(map.getPath(v(50, 140), v(250, 140)))).toBe('50,140 100,150 200,150 250,140')
    expect(map.getPath(v(50, 140), v(250, 140), { radius: 10 }).map(({ y }) => Math.round(y))).toEqual([
      140, 160, 160, 140,
    ])
    expect(map.getPath(v(50, 10), v(250, 10), { radius: 10 }).map(({ y }) => y)).toEqual(
      [10, 1.5, 1.5, 10].map((y) => expect.closeTo(y)),
    )
    const { vertices, polygons } = region.navigationPolygon!
    region.navigationPolygon = new NavigationPolygon({ vertices, polygons, agentRadius: 10 })
    expect(textOf(map.getPath(v(50, 140), v(250, 140), { radius: 10 }))).toBe('50,140 100,150 200,150 250,140')
  })

  test('starts on the nearest ground, ends as near as can be reached, and is empty with no ground', async () => {
    const { map, ground } = await setUpMap()
    expect([map.getPath(v(0, 0), v(1, 1)), map.getClosestPoint(v(0, 0))]).toEqual([[], null])
    ground(0, 0, 100, 100, { holes: [box(20, 20, 20, 60)] })
    const far = ground(200, 0, 100, 100)
    expect(textOf(map.getPath(v(38, 50), v(250, 50)))).toBe('40,50 100,50')
    expect(map.getClosestPointOwner(v(160, 0))).toBe(far)
    expect([map.isLineClear(v(10, 50), v(50, 50)), map.isLineClear(v(10, 20), v(50, 20))]).toEqual([false, true])
  })

  test('bends into costly ground as light does, and goes round what costs too much', async () => {
    const { map, ground } = await setUpMap()
    ground(0, 0, 400, 120)
    const swamp = ground(0, 120, 400, 120, { travelCost: 4 / 3 })
    expect(textOf(map.getPath(v(0, 0), v(250, 240)))).toBe('0,0 160,120 250,240')
    ground(400, 0, 50, 240)
    swamp.travelCost = 10
    expect(textOf(map.getPath(v(390, 100), v(390, 230)))).toMatch(/^390,100 400,120 400,229 390,230$/)
    swamp.travelCost = 1
    swamp.enterCost = 100
    expect(lengthOf(map.getPath(v(300, 100), v(420, 220)))).toBeCloseTo(2 * Math.hypot(100, 20))
    swamp.enterCost = 1
    expect(lengthOf(map.getPath(v(300, 100), v(420, 220)))).toBeCloseTo(Math.hypot(120, 120), 1)
  })
})

describe('regions', () => {
  test('join along part of an edge, and over a gap within the margin', async () => {
    const { map, ground } = await setUpMap()
    ground(0, 0, 100, 100)
    ground(100.5, 40, 100, 20)
    expect(textOf(map.getPath(v(50, 10), v(190, 45)))).toBe('50,10 100.5,40 190,45')
    map.edgeConnectionMargin = 0.25
    expect(map.getPath(v(50, 10), v(190, 45)).at(-1)).toEqual(v(100, 45))
  })

  test('follow their parents, mirrored too, and leave with them', async () => {
    const { scene, map, ground } = await setUpMap()
    ground(0, 0, 100, 100)
    const raft = scene.add(new Node2D({ x: 300, scale: v(-1, 1) }))
    ground(0, 0, 100, 100).reparent(raft, { keepGlobalTransform: false })
    const end = () => map.getPath(v(50, 50), v(180, 50)).at(-1)!.x
    expect(end()).toBe(100)
    raft.x = 200
    expect(end()).toBe(180)
    raft.free()
    expect(end()).toBe(100)
  })

  test('are used only by their layers, and may overlap', async () => {
    const { map, ground } = await setUpMap()
    ground(0, 0, 100, 100, { holes: [box(40, 10, 20, 80)] })
    ground(0, 0, 100, 100, { navigationLayers: 2 })
    const corners = (navigationLayers: number) => map.getPath(v(10, 50), v(90, 50), { navigationLayers }).length
    expect([1, 2, 3, 4].map(corners)).toEqual([4, 2, 2, 0])
  })

  test('are joined by links, which may be one-way, costly or off', async () => {
    const { scene, map, ground } = await setUpMap()
    ground(0, 0, 100, 100)
    ground(200, 0, 100, 100)
    const link = (y: number) => scene.add(new NavigationLink2D({ y, startPosition: v(105, 0), endPosition: v(210, 0) }))
    const [near, far] = [link(40), link(90)]
    const there = () => textOf(map.getPath(v(50, 50), v(250, 50)))
    expect(there()).toBe('50,50 100,40 210,40 250,50')
    near.enterCost = 100
    expect(there()).toBe('50,50 100,90 210,90 250,50')
    far.enabled = near.bidirectional = false
    expect(there()).toBe('50,50 100,40 210,40 250,50')
    expect(textOf(map.getPath(v(250, 50), v(50, 50)))).toBe('250,50 200,50')
    map.linkConnectionRadius = 4
    expect(there()).toBe('50,50 100,50')
  })

  test('lose to a free teleporter that lies the other way', async () => {
    const { scene, map, ground } = await setUpMap()
    ground(0, 0, 1000, 100)
    scene.add(new NavigationLink2D({ startPosition: v(10, 50), endPosition: v(990, 50), travelCost: 0 }))
    expect(textOf(map.getPath(v(100, 50), v(900, 50)))).toBe('100,50 10,50 990,50 900,50')
  })

  test('keep their meshes through a scene file', async () => {
    const { tree } = await setUp({ modules: [everything()] })
    const navigationPolygon = new NavigationPolygon({
      outline: rect(0, 0, 9, 9),
      holes: [box(1, 1, 2, 2)],
      agentRadius: 3,
    })
    const root = new Node2D()
    own(root, new NavigationRegion2D({ navigationPolygon }))
    const copy = await throughJson(root, tree)
    expect((copy.children[0] as NavigationRegion2D).navigationPolygon).toEqual(navigationPolygon)
  })
})

test('a mesh that makes no sense is refused', () => {
  const refused = [
    { outline: [v(0, 0), v(9, 9)] },
    { outline: [v(0, 0), v(9, 9), v(9, 0), v(0, 9)] },
    { outline: rect(0, 0, 9, 9), holes: [box(5, 5, 9, 9)] },
    { outline: rect(0, 0, 99, 99), holes: [box(5, 5, 9, 9), box(8, 8, 9, 9)] },
    { holes: [box(5, 5, 9, 9)] },
    { vertices: box(0, 0, 9, 9) },
    { vertices: box(0, 0, 9, 9), polygons: [[0, 1, 4]] },
    { vertices: box(0, 0, 9, 9), outline: box(0, 0, 9, 9) },
  ]
  expect(refused.map((options) => codeOf(() => new NavigationPolygon(options)))).toEqual(
    refused.map(() => 'INVALID_ARGUMENT'),
  )
})

describe('baking', () => {
  const rockSet = () => {
    const tileSet = new TileSet({ tileSize: 16 })
    return {
      tileSet,
      rock: tileSet.addAtlas(Texture.fromImage({ width: 16, height: 16 })).addTile(0, 0, { collision: true }),
    }
  }

  test('goes round tiles as they are now, with no physics module', async () => {
    const { scene, map } = await setUpMap()
    const { tileSet, rock } = rockSet()
    const tiles = scene.add(new TileMapLayer({ tileSet, x: 16 }))
    const region = scene.add(new NavigationRegion2D())
    const deepest = () => {
      bakeNavigationPolygon(region, { outline: rect(0, 0, 320, 320), agentRadius: 6 })
      return Math.max(...map.getPath(v(20, 20), v(300, 20)).map(({ y }) => y))
    }
    tiles.fillCells(rect(8, 0, 2, 10), rock)
    expect(deepest()).toBe(166)
    expect(region.navigationPolygon!.vertices).toHaveLength(10)
    tiles.fillCells(rect(8, 3, 2, 1), null)
    expect(deepest()).toBe(54)
  })

  test('covers every free cell of a turned tile map and no other, even with no radius', async () => {
    const { scene, map } = await setUpMap()
    const { tileSet, rock } = rockSet()
    const tiles = scene.add(new TileMapLayer({ tileSet, rotation: 0.37 }))
    const region = tiles.add(new NavigationRegion2D())
    const cells = Array.from({ length: 900 }, (_, i) => v(i % 30, Math.floor(i / 30)))
    const random = new Random(1)
    for (let round = 0; round < 6; round++) {
      for (const cell of cells) tiles.setCell(cell, random.chance(0.3) ? rock : null)
      bakeNavigationPolygon(region, { outline: rect(0, 0, 480, 480), agentRadius: 0 })
      const isGround = (center) => map.isLineClear(center, center)
      const wrong = cells.filter((cell) => isGround(tiles.toGlobal(tiles.mapToLocal(cell))) === !!tiles.getCell(cell))
      expect(wrong).toEqual([])
    }
  })

  test('goes round the static bodies on its layers, and no others', async () => {
    const { scene, map } = await setUpMap([navigation(), physics()])
    const bodies = [
      new StaticBody2D(),
      new StaticBody2D({ collisionLayer: 2 }),
      new CharacterBody2D(),
      new AnimatableBody2D(),
      new Area2D(),
    ]
    for (const [i, body] of bodies.entries()) scene.add(shaped(body, circle(20))).position = v(50 + i * 100, 50)
    scene.add(shaped(new StaticBody2D({ y: 150 }), new WorldBoundaryShape2D()))
    bakeNavigationPolygon(scene.add(new NavigationRegion2D()), { outline: rect(0, 0, 500, 500), collisionMask: 1 })
    const gaps = bodies.map(({ position }) => Math.floor(position.distanceTo(map.getClosestPoint(position)!) + 0.01))
    expect(gaps).toEqual([30, 0, 0, 0, 0])
    expect(map.getClosestPoint(v(250, 400))).toEqual(v(250, 140))
  })

  test('cuts out the obstacles that ask for it, grown or as they are', async () => {
    const { scene, map } = await setUpMap()
    const region = scene.add(new NavigationRegion2D({ x: 100, scale: v(2, 2) }))
    const rock = scene.add(new NavigationObstacle2D({ position: v(200, 100), radius: 20 }))
    const edge = () => {
      bakeNavigationPolygon(region, { outline: rect(0, 0, 100, 100) })
      return map.getClosestPoint(v(205, 100))!.x
    }
    expect(edge()).toBe(205)
    expect(map.getClosestPoint(v(0, 0))).toEqual(v(110, 10))
    rock.affectNavigationMesh = true
    expect(edge()).toBeCloseTo(230, 0)
    rock.carveNavigationMesh = true
    expect(edge()).toBeCloseTo(220, 0)
  })

  test('gives chunks that join, round a wall that lies across both', async () => {
    const { scene, map } = await setUpMap()
    scene.add(new NavigationObstacle2D({ vertices: box(95, -20, 10, 70), affectNavigationMesh: true }))
    for (const x of [0, 100]) {
      bakeNavigationPolygon(scene.add(new NavigationRegion2D({ x })), {
        outline: rect(0, 0, 100, 100),
        shrinkOutline: false,
      })
    }
    const path = map.getPath(v(50, 10), v(150, 10))
    expect([path.at(-1), Math.max(...path.map(({ y }) => y))]).toEqual([v(150, 10), 60])
  })
})
