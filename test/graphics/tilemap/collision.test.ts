import { Node2D, Random, Rect2, TileMapLayer, TileSet, v } from 'ironbark'
import { Area2D, RigidBody2D } from 'ironbark/physics'
import { describe, expect, test } from 'vitest'
import { box, circle, setUpWorld, spread, trace, Walker } from '../../world/physics/support.ts'
import { ORIENTATIONS, picture, setUpMap } from './support.ts'

async function setUpGround(options = {}, physicsOptions = {}) {
  const world = await setUpWorld(physicsOptions)
  const tileSet = new TileSet({ tileSize: 16, ...options })
  const layer = world.scene.add(new TileMapLayer({ tileSet }))
  const tile = (collision, size = 16) => tileSet.addTile(picture(size), { collision })
  const isSolid = (point, collisionMask = 1) =>
    world.game.tree.physics.intersectPoint(point, { collisionMask })[0] === layer
  return { ...world, tileSet, layer, tile, isSolid }
}

describe.each([false, true])('nothing catches on a seam (edited on the way: %s)', (isEdited) => {
  async function setUpRun(physicsOptions = {}) {
    const world = await setUpGround({ physicsLayers: [{ friction: 0 }] }, physicsOptions)
    const tiles = [world.tile(true), world.tile([{ points: [v(0, 0), v(16, 0), v(16, 6), v(0, 9)] }])]
    let steps = 0
    /** Replaces the cell under the traveller and the one ahead, and digs out a row below. */
    const edit = (cell, ahead) => {
      if (!isEdited || steps++ % 50 !== 0) return
      world.layer.setCell(cell, null)
      world.layer.setCell(cell, tiles[0])
      world.layer.setCell(cell.add(ahead), tiles[1], { transpose: ahead.y > 0 })
      world.layer.setCell(cell.add(v(ahead.y, ahead.x).div(2)), null)
    }
    return { ...world, rock: tiles[0], edit }
  }

  test.each([
    ['box', box(14)],
    ['ball', circle(7)],
  ])('a %s along 200 tiles', async (_, shape) => {
    const { game, layer, rock, put, edit } = await setUpRun()
    layer.fillCells(new Rect2(-105, 0, 210, 2), rock)
    const body = put(new RigidBody2D({ position: v(-1600, -7), friction: 0, linearDamp: 0, angularDamp: 0 }), shape)
    game.step(20)
    body.linearVelocity = v(200, 0)
    const path = trace(game, 960, () => {
      edit(v(Math.floor(body.x / 16), 0), v(2, 0))
      return { speed: body.linearVelocity.x, y: body.y }
    })
    expect(Math.max(...path.map(({ speed }) => Math.abs(speed - 200)))).toBeLessThan(2)
    expect(spread(path.map(({ y }) => y))).toBeLessThan(0.1)
    expect(body.x).toBeCloseTo(1600, -1)
  })

  test('a character along 200 tiles', async () => {
    const { game, layer, rock, put, edit } = await setUpRun()
    layer.fillCells(new Rect2(-105, 0, 210, 2), rock)
    const walker = put(new Walker({ position: v(-1600, -8) }), box(14))
    game.step(20)
    walker.walk(200)
    const path = trace(game, 960, () => {
      edit(v(Math.floor(walker.x / 16), 0), v(2, 0))
      return { speed: walker.realVelocity.x, y: walker.y, isOnFloor: walker.isOnFloor }
    })
    expect(path.filter(({ speed, isOnFloor }) => Math.abs(speed - 200) > 2 || !isOnFloor)).toEqual([])
    expect(spread(path.map(({ y }) => y))).toBeLessThan(0.1)
  })

  test('a box that is pressed against a wall', async () => {
    const { game, layer, rock, put, edit } = await setUpRun({ gravity: v(980, 0) })
    layer.fillCells(new Rect2(0, -105, 2, 210), rock)
    const body = put(new RigidBody2D({ position: v(-7, -1600), friction: 0, linearDamp: 0 }), box(14))
    game.step(20)
    body.linearVelocity = v(0, 200)
    const path = trace(game, 960, () => {
      edit(v(0, Math.floor(body.y / 16)), v(0, 2))
      return { speed: body.linearVelocity.y, x: body.x }
    })
    expect(Math.max(...path.map(({ speed }) => Math.abs(speed - 200)))).toBeLessThan(2)
    expect(spread(path.map(({ x }) => x))).toBeLessThan(0.1)
  })
})

test.each(ORIENTATIONS)('a polygon turns with its tile: %j', async (orientation) => {
  const { game, layer, tile, isSolid } = await setUpGround()
  layer.setCell(v(0, 0), tile([{ points: [v(0, 0), v(16, 0), v(0, 8)] }]), orientation)
  game.step()
  const turn = ({ x, y }) => {
    if (orientation.transpose) [x, y] = [y, x]
    return v(orientation.flipH ? 16 - x : x, orientation.flipV ? 16 - y : y)
  }
  expect([v(12, 1), v(1, 6), v(1, 12), v(15, 6), v(12, 15)].map((point) => isSolid(turn(point)))).toEqual([
    true,
    true,
    false,
    false,
    false,
  ])
})

test.each([{}, { shape: 'isometric' }, { shape: 'hexagonal', offsetAxis: 'vertical' }])(
  'under random edits, just the filled cells are solid, at once: %j',
  async (grid) => {
    const { game, layer, tile, isSolid } = await setUpGround(grid)
    const tiles = [null, tile(true), tile(true), tile(false)]
    const random = new Random(3)
    for (let round = 0; round < 20; round++) {
      const area = new Rect2(random.int(-20, 10), random.int(-20, 10), random.int(1, 20), random.int(1, 20))
      layer.fillCells(area, random.pick(tiles))
      if (random.chance(0.3)) game.step()
      for (let i = 0; i < 100; i++) {
        const point = v(random.range(-300, 300), random.range(-300, 300))
        expect(isSolid(point)).toBe(Boolean(layer.getCell(layer.localToMap(point))?.collision.length))
      }
    }
  },
)

test.each(ORIENTATIONS.slice(0, 5))('a one-way tile is jumped through and stood on: %j', async (orientation) => {
  const { game, layer, tile, put } = await setUpGround()
  layer.fillCells(new Rect2(-2, 0, 4, 1), tile([{ oneWay: true }]), orientation)
  const walker = put(new Walker({ position: v(-12, 40), velocity: v(0, -400) }), box(10))
  const crate = put(new RigidBody2D({ position: v(16, 40), linearVelocity: v(0, -400) }), box(10))
  game.step(90)
  expect([walker.y, crate.y]).toEqual([expect.closeTo(-5, 0), expect.closeTo(-5, 0)])
})

test('polygons keep to their physics layers, follow the layer, and go with it', async () => {
  const { game, layer, tile, isSolid } = await setUpGround({ physicsLayers: [{}, { collisionLayer: 4 }] })
  layer.setCell(v(0, 0), tile([{ physicsLayer: 1 }]))
  layer.x = 100
  game.step()
  expect([isSolid(v(108, 8), 1), isSolid(v(108, 8), 4), isSolid(v(8, 8), 4)]).toEqual([false, true, false])
  layer.collisionEnabled = false
  expect(isSolid(v(108, 8), 4)).toBe(false)
  layer.collisionEnabled = true
  game.step()
  expect(isSolid(v(108, 8), 4)).toBe(true)
  layer.free()
  expect(game.tree.physics.intersectPoint(v(108, 8))).toEqual([])
})

test('a sleeping crate falls when the tile under it goes, and an area hears of the layer', async () => {
  const { game, layer, tile, put, listen, log } = await setUpGround()
  layer.name = 'ground'
  layer.fillCells(new Rect2(-4, 0, 8, 1), tile(true))
  const crate = put(new RigidBody2D({ position: v(8, -5) }), box(10))
  listen(put(new Area2D({ name: 'probe', position: v(4, 12) }), box(2)))
  game.step(300)
  expect([crate.sleeping, log]).toEqual([true, ['probe+ground']])
  layer.setCell(v(0, 0), null)
  game.step(30)
  expect(crate.y).toBeGreaterThan(50)
  layer.setCell(v(0, 0), tile(true))
  game.step()
  expect(log.filter((line) => line.endsWith('ground'))).toEqual(['probe+ground', 'probe-ground', 'probe+ground'])
})

test('solid tiles are drawn in a game with no physics', async () => {
  const { layer, tileSet, draw } = await setUpMap()
  layer.setCell(v(0, 0), tileSet.addTile(picture(16), { collision: true }))
  expect(draw()).toHaveLength(1)
})

describe('a layer is one thing to what touches it', () => {
  async function setUpTouched(options = {}) {
    const world = await setUpGround(options)
    world.layer.name = 'ground'
    world.layer.fillCells(new Rect2(-4, 0, 8, 1), world.tile(true))
    world.listen(world.put(new RigidBody2D({ name: 'crate', position: v(40, -5) }), box(10)))
    const probe = world.listen(world.put(new Area2D({ name: 'probe', position: v(4, 12) }), box(2)))
    world.game.step(200)
    expect(world.take()).toBe('crate+ground probe+ground')
    return { ...world, probe }
  }

  const RENEWALS = {
    reparented: ({ layer, scene }) => layer.reparent(scene.add(new Node2D())),
    'switched off and on': ({ layer }) => {
      layer.collisionEnabled = false
      layer.collisionEnabled = true
    },
    'given another tile set': ({ layer }) => {
      const tileSet = new TileSet({ tileSize: 16 })
      tileSet.addTile(picture(16), { collision: true })
      layer.tileSet = tileSet
    },
  }

  test.each(Object.keys(RENEWALS))('it signals nothing for being %s, and exits before it is freed', async (how) => {
    const world = await setUpTouched()
    const { game, layer, probe, take } = world
    RENEWALS[how](world)
    game.step(3)
    expect([take(), probe.getOverlappingBodies()]).toEqual(['', [layer]])
    probe.bodyExited.connect((body) => expect(body.isFreed).toBe(false))
    RENEWALS[how](world)
    layer.parent.remove(layer)
    layer.free()
    expect(take()).toBe('crate-ground probe-ground')
    game.step()
    expect(take()).toBe('')
  })

  test('it exits at the next step if it has really gone', async () => {
    const { game, scene, layer, take } = await setUpTouched()
    scene.remove(layer)
    game.step()
    expect(take()).toBe('crate-ground probe-ground')
  })

  test('passing from one physics layer to another signals nothing', async () => {
    const { game, layer, tile, probe, take } = await setUpTouched({ physicsLayers: [{}, { friction: 0 }] })
    layer.setCell(v(-2, 0), tile([{ physicsLayer: 1 }]))
    for (const x of [-24, 4, -24]) {
      probe.x = x
      game.step()
    }
    probe.y = 100
    game.step()
    expect(take()).toBe('probe-ground')
  })

  test('a ray from inside passes its seams, and hits its next wall', async () => {
    const { tree, layer, tile } = await setUpGround()
    layer.fillCells(new Rect2(0, 0, 40, 40), tile(true))
    layer.fillCells(new Rect2(50, 0, 1, 80), tile(true))
    for (const to of [v(1000, 8), v(1008, 1008), v(1000, 300), v(800 * 2 - 8, 256 * 2 - 8)]) {
      expect(tree.physics.intersectRay(v(8, 8), to).position.x).toBeCloseTo(800)
    }
  })
})

test.each([100, 900, 6000])('a ball at %i px/s can tell which tile it has hit', async (speed) => {
  const { game, layer, tile, put } = await setUpGround({}, { gravity: v(0, 0) })
  layer.fillCells(new Rect2(10, -4, 1, 8), tile(true))
  const ball = put(new RigidBody2D({ y: 40, bounce: 1, linearVelocity: v(speed, 0) }), circle(5))
  const hits = []
  ball.bodyEntered.connect(() => {
    for (const { collider, position, normal } of ball.getContacts()) {
      hits.push([collider, normal, layer.localToMap(position.sub(normal))])
    }
  })
  game.step(120)
  expect(hits).toEqual([[layer, v(-1, 0), v(10, 2)]])
  expect(ball.getContacts()).toEqual([])
  expect(ball.linearVelocity.x / speed).toBeCloseTo(-1, 1)
})
