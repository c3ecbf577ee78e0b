import { Node2D, Random, Rect2, TileMapLayer, TileSet, v } from 'ironbark'
import {
  AnimatableBody2D,
  Area2D,
  CapsuleShape2D,
  CharacterBody2D,
  CollisionPolygon2D,
  RigidBody2D,
  StaticBody2D,
} from 'ironbark/physics'
import { describe, expect, test } from 'vitest'
import { seeds } from '../../core/scene/support.ts'
import { picture } from '../../graphics/tilemap/support.ts'
import { box, circle, setUpWorld, shaped, spread, trace, Walker } from './support.ts'

const FIGURES = { box: box(20), ball: circle(10), capsule: new CapsuleShape2D({ radius: 6, height: 20 }) }
const ground = (scene, ...polygon) => scene.add(new StaticBody2D()).add(new CollisionPolygon2D({ polygon }))

describe.each(Object.entries(FIGURES))('a %s', (_, figure) => {
  test('walks over a hill without slowing or leaving the ground', async () => {
    const { game, scene, put } = await setUpWorld()
    ground(scene, v(-50, 10), v(50, 10), v(150, -90), v(200, -90), v(300, 10), v(600, 10), v(600, 99), v(-50, 99))
    const hero = put(new Walker(), figure)
    game.step(5)
    hero.walk(240)
    expect(new Set(trace(game, 100, () => hero.isOnFloor && !hero.isOnWall))).toEqual(new Set([true]))
    expect(Math.abs(hero.x - 400)).toBeLessThan(2)
    expect(hero.y).toBeCloseTo(-0.08, 1)
  })

  test('stands on a gentle slope, and neither climbs nor stands on a steep one', async () => {
    const { game, scene, put, floor } = await setUpWorld()
    floor(10)
    ground(scene, v(-400, -100), v(-200, 10), v(-400, 10))
    ground(scene, v(100, 10), v(200, -163), v(200, 10))
    const [idle, climber, faller] = [v(-300, -70), v(0, 0), v(170, -160)].map((position) =>
      put(new Walker({ position, collisionLayer: 0 }), figure),
    )
    climber.walk(200)
    game.step(60)
    expect(spread(trace(game, 60, () => idle.x))).toBe(0)
    expect(spread(trace(game, 60, () => climber.y))).toBeLessThan(0.05)
    expect([idle.isOnFloor, climber.isOnFloor, climber.isOnWall]).toEqual([true, true, true])
    expect([climber.y, faller.y]).toEqual([expect.closeTo(0, 0), expect.closeTo(0, 0)])
  })

  test('lands on a one-way ledge only after a full jump, and drops through it', async () => {
    const { game, put, floor } = await setUpWorld()
    floor(10)
    put(new StaticBody2D({ y: -100 }), box(400, 10), { oneWayCollision: true })
    put(new StaticBody2D({ x: 600, y: 0 }), box(100, 10), { oneWayCollision: true })
    const bystander = put(new Walker({ x: -100, y: -116 }), figure)
    const [full, half] = [600, 450].map((speed, i) => put(new Walker({ x: i * 50, velocity: v(0, -speed) }), figure))
    const sideways = put(new Walker({ x: 500 }).walk(100), figure)
    const heights = trace(game, 120, () => half.y)
    expect(Math.min(...heights)).toBeCloseTo(-100, -1)
    expect([full.y, half.y, sideways.y, sideways.x]).toEqual([-115, 0, 0, 700].map((n) => expect.closeTo(n, 0)))
    expect([full.dropThroughFloor(), half.dropThroughFloor()]).toEqual([true, false])
    expect(spread(trace(game, 60, () => bystander.y))).toBe(0)
    expect([full.y, bystander.y]).toEqual([0, -115].map((n) => expect.closeTo(n, 0)))
  })

  test.each(seeds(4))('never ends up inside a random cave, seed %i', async (seed) => {
    const { game, tree, put } = await setUpWorld()
    const random = new Random(seed)
    for (let i = 0; i < 24; i++) {
      const position = v(random.range(130, 170), 0).rotated((i * Math.PI) / 12)
      put(new StaticBody2D({ position, rotation: random.range(0, 6) }), random.pick([box(90), circle(50)]))
    }
    const hero = put(new Walker(), figure)
    for (let step = 0; step < 400; step++) {
      if (step % 15 === 0) hero.walk(random.range(-900, 900)).velocity = v(0, random.range(-900, 300))
      game.step()
      expect(tree.physics.intersectShape(figure, hero.position)).toEqual([hero])
    }
    expect(hero.position.length()).toBeLessThan(170)
  })
})

describe('a character', () => {
  test('is stopped by walls and ceilings, and tells which', async () => {
    const { game, put, floor } = await setUpWorld()
    floor(10)
    floor(-150)
    const wall = put(new StaticBody2D({ x: 60 }), box(20, 400))
    const hero = put(new Walker().walk(300), box(20))
    game.step(20)
    expect([hero.x, hero.velocity, hero.wallNormal, hero.floorNormal]).toEqual([
      expect.closeTo(39.92),
      v(0, 0),
      v(-1, 0),
      v(0, -1),
    ])
    expect(hero.slideCollisions.map(({ collider }) => collider)).toContain(wall)
    hero.velocity = v(0, -600)
    expect(trace(game, 10, () => hero.isOnCeiling && hero.velocity.y).filter((speed) => speed !== false)).toEqual([0])
  })

  test('moves and collides under a mirrored parent', async () => {
    const { scene, put } = await setUpWorld()
    const wall = put(new StaticBody2D({ x: 60 }), box(20, 400))
    const hero = scene.add(new Node2D({ scale: v(-2, 2) })).add(shaped(new CharacterBody2D(), circle(5)))
    expect(hero.moveAndCollide(v(100, 0), { testOnly: true }).collider).toBe(wall)
    expect(hero.x).toBe(0)
    const { position, travel, remainder } = hero.moveAndCollide(v(100, 0))
    expect([position.x, travel.x, remainder.x, hero.x]).toEqual(
      [50, 39.92, 60.08, -19.96].map((n) => expect.closeTo(n)),
    )
  })

  test('slides along walls when floating', async () => {
    const { put, floor } = await setUpWorld()
    floor(10.5)
    const hero = put(new CharacterBody2D({ motionMode: 'floating', velocity: v(600, 600) }), box(20))
    hero.moveAndSlide()
    expect([hero.x, hero.isOnFloor, hero.isOnWall, hero.velocity]).toEqual([expect.closeTo(10), false, true, v(600, 0)])
  })

  test('keeps its speed along a slope if asked', async () => {
    const { game, put } = await setUpWorld()
    put(new StaticBody2D({ y: 30, rotation: 0.6 }), box(2000, 20))
    const hero = put(new Walker({ floorConstantSpeed: true }), circle(10))
    game.step(30)
    for (const pace of [-200, 200]) {
      hero.walk(pace)
      for (const speed of trace(game, 20, () => hero.realVelocity.length())) expect(speed).toBeCloseTo(200, -0.5)
    }
  })

  test.each(
    [v(3, 0), v(0, -5), v(2, 8)].flatMap((move) =>
      [-1, 1].flatMap((order) => [true, false].map((oneWay) => [move, order, oneWay])),
    ),
  )(
    'rides a platform that moves by %s, with priority %i, one-way: %s',
    async (move, physicsProcessPriority, oneWayCollision) => {
      const { game, put } = await setUpWorld()
      const platform = put(new AnimatableBody2D({ y: 20, physicsProcessPriority }), box(100, 20), { oneWayCollision })
      const hero = put(new Walker(), box(20))
      game.step(5)
      platform.physicsProcess = () => (platform.position = platform.position.add(move))
      platform.setPhysicsProcess(true)
      for (const state of trace(game, 30, () => [hero.isOnFloor, hero.x - platform.x, hero.y - platform.y])) {
        expect(state).toEqual([true, expect.closeTo(0), expect.closeTo(-20.08, 1)])
      }
      hero.velocity = v(0, -800)
      game.step()
      expect(hero.velocity.y).toBeCloseTo(-800 + 980 / 60 + move.y * 60)
    },
  )

  test('a crowd, each under its own parent, rides a platform that its parent moves', async () => {
    const { game, scene } = await setUpWorld()
    const addWalker = (x: number) =>
      scene.add(new Node2D({ x })).add(shaped(new Walker({ collisionLayer: 0 }), box(20)))
    const crowd = Array.from({ length: 50 }, (_, i) => addWalker(i))
    const lift = scene.add(new Node2D({ y: 20 }))
    lift.add(shaped(new AnimatableBody2D(), box(400, 20)))
    crowd.push(...Array.from({ length: 50 }, (_, i) => addWalker(50 + i)))
    game.step(5)
    lift.physicsProcess = () => (lift.position = lift.position.add(v(1, -3)))
    lift.setPhysicsProcess(true)
    game.step(20)
    for (const { x, y, isOnFloor } of crowd)
      expect([x, y, isOnFloor]).toEqual([expect.closeTo(20), expect.closeTo(-60.08, 1), true])
  })

  test('stays behind when its platform teleports, and stands on crates', async () => {
    const { game, put, floor } = await setUpWorld()
    floor(100)
    put(new RigidBody2D({ y: 80 }), box(40))
    const platform = put(new AnimatableBody2D({ y: 20 }), box(100, 20))
    const hero = put(new Walker(), box(20))
    game.step(5)
    platform.teleportTo(v(900, 0))
    game.step(90)
    expect([hero.x, hero.y, hero.isOnFloor]).toEqual([expect.closeTo(0, 0), expect.closeTo(50, 0), true])
  })
})

describe('tiles', () => {
  /** 208 tiles of 16 px, along x or down y. Those that are outlines are half as thick, and so fill no cell. */
  function lay(scene, isWall = false, asOutlines = false) {
    const tileSet = new TileSet({ tileSize: 16 })
    const collision = asOutlines ? [{ points: [v(0, 0), v(0, 8), v(16, 8), v(16, 0)] }] : true
    const tile = tileSet.addTile(picture(16), { collision })
    const map = scene.add(new TileMapLayer({ name: 'map', tileSet, position: isWall ? v(10, 0) : v(0, 10) }))
    map.fillCells(isWall ? new Rect2(0, -2, 1, 208) : new Rect2(-2, 0, 208, 1), tile)
    return { map, tile, tileSet }
  }

  test.each([false, true])('have no seams in a floor, before or after an edit, outlines: %s', async (asOutlines) => {
    const { game, scene, put } = await setUpWorld()
    const { map, tile } = lay(scene, false, asOutlines)
    const crate = put(new RigidBody2D({ collisionLayer: 0, friction: 0, linearVelocity: v(200, 0) }), box(20))
    const ball = put(new RigidBody2D({ collisionLayer: 0, linearVelocity: v(200, 0), angularVelocity: 20 }), circle(10))
    const hero = put(new Walker({ collisionLayer: 0 }).walk(200), box(20))
    game.step(20)
    const states = trace(game, 900, () => {
      if (game.tree.physicsStepCount === 300) map.setCell(v(50, 1), tile)
      if (game.tree.physicsStepCount === 500) map.setCell(v(-3, 0), tile)
      expect(hero.isOnFloor).toBe(true)
      return [crate.linearVelocity.x, ball.linearVelocity.x, hero.realVelocity.x, crate.y, ball.y, hero.y]
    })
    for (const i of [0, 1, 2]) expect(spread([200, ...states.map((state) => state[i])])).toBeLessThan(2)
    for (const i of [3, 4, 5]) expect(spread(states.map((state) => state[i]))).toBeLessThan(0.1)
  })

  test('have no seams in a wall', async () => {
    const { game, scene, put } = await setUpWorld({ gravity: v(980, 0) })
    lay(scene, true)
    const crate = put(new RigidBody2D({ collisionLayer: 0, friction: 0, linearVelocity: v(0, 200) }), box(20))
    const hero = put(new CharacterBody2D({ collisionLayer: 0 }), box(20))
    trace(game, 900, () => {
      hero.velocity = v(100, 200)
      hero.moveAndSlide()
    })
    expect([crate.y, hero.y]).toEqual([expect.closeTo(3000, -1), expect.closeTo(3000)])
  })

  test('are reported as their node, follow it, and can be taken away', async () => {
    const { game, tree, scene, put, listen, take } = await setUpWorld()
    const { map, tileSet } = lay(scene)
    const ledge = new Rect2(-31, 0, 6, 1)
    map.fillCells(ledge, tileSet.addTile(picture(16), { collision: [{ oneWay: true }] }))
    listen(put(new Area2D({ name: 'zone', x: 256, y: 110 }), box(100, 10)))
    const crate = put(new RigidBody2D({ x: -450, y: 150, linearVelocity: v(0, -500) }), box(20))
    map.y = 110
    expect(tree.physics.intersectPoint(v(40, 115))).toEqual([map])
    game.step(120)
    expect(crate.y).toBeCloseTo(100, 0)
    map.fillCells(ledge, null)
    game.step(30)
    expect(crate.y).toBeGreaterThan(150)
    map.collisionEnabled = false
    game.step()
    expect(take()).toBe('zone+map zone-map')
    expect(tree.physics.intersectPoint(v(40, 115))).toEqual([])
  })
})
