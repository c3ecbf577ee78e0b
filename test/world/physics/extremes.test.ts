import { Node2D, Random, v } from 'ironbark'
import {
  AnimatableBody2D,
  Area2D,
  CollisionPolygon2D,
  RigidBody2D,
  SegmentShape2D,
  StaticBody2D,
  WorldBoundaryShape2D,
} from 'ironbark/physics'
import { expect, test } from 'vitest'
import { views } from '../../../src/core/kernel/index.ts'
import { SLOT } from '../../../src/core/scene/nodes/symbols.ts'
import { box, circle, setUpWorld, shaped, trace, Walker } from './support.ts'

const polygon =
  (...points) =>
  (body) =>
    body.add(new CollisionPolygon2D({ polygon: points }))
const ODDITIES = {
  'no shape': () => {},
  'an empty polygon': polygon(),
  'a polygon of two points': polygon(v(0, 0), v(5, 5)),
  'a flat polygon': polygon(v(0, 0), v(5, 0), v(10, 0)),
  'repeated corners': polygon(v(0, 0), v(0, 0), v(9, 0), v(9, 9), v(9, 9), v(0, 0)),
  'crossing edges': polygon(v(0, 0), v(20, 20), v(20, 0), v(0, 20)),
  'a sliver far from the origin': polygon(v(1e5, 0), v(1e5 + 0.001, 0), v(1e5, 50)),
  'a segment of no length': (body) => shaped(body, new SegmentShape2D({ b: v(0, 0) })),
  'a boundary': (body) => shaped(body, new WorldBoundaryShape2D()),
  'a scale of zero': (body) => (shaped(body, box(9)).scale = v(0, 0)),
  'a speck': (body) => shaped(body, circle(1e-30)),
  'a vast shape': (body) => shaped(body, circle(1e6)),
  'a vast position': (body) => (shaped(body, box(9)).x = 1e300),
  'a vast velocity': (body) => (shaped(body, box(9)).linearVelocity = v(1e300, 0)),
}

test.each(Object.entries(ODDITIES))('bodies with %s leave the rest of the world working', async (_, make) => {
  const { game, tree, scene, put, floor } = await setUpWorld()
  floor(30)
  const ball = put(new RigidBody2D({ y: -5000, collisionLayer: 2, collisionMask: 2 }), circle(5))
  const bodies = [RigidBody2D, StaticBody2D, AnimatableBody2D, Area2D, Walker].map((kind) => scene.add(new kind()))
  bodies.forEach(make)
  game.step(60)
  expect(ball.y).toBeCloseTo(-4510, -1)
  expect(tree.physics.intersectPoint(ball.position, { collisionMask: 2 })).toEqual([ball])
  for (const { x, y, rotation } of bodies) expect(Number.isFinite(x + y + rotation)).toBe(true)
})

test('a character wedged between steep slopes gathers no speed', async () => {
  const { game, put } = await setUpWorld()
  for (const side of [-1, 1]) put(new StaticBody2D({ x: side * 40, rotation: side * 0.4 }), box(10, 400))
  const hero = put(new Walker({ x: 5, y: -50 }), circle(10))
  game.step(300)
  expect(hero.velocity.length()).toBeLessThan(50)
})

test('a moving wall pushes a character, and a one-way lift carries a crate', async () => {
  const { game, put, floor } = await setUpWorld()
  floor(10)
  const wall = put(new AnimatableBody2D({ x: -30, y: -20 }), box(20, 50))
  const hero = put(new Walker(), box(20))
  const lift = put(new AnimatableBody2D({ x: 900, y: -20 }), box(100, 4), { oneWayCollision: true })
  const crate = put(new RigidBody2D({ x: 900, y: -60 }), box(20))
  trace(game, 60, () => {
    wall.x += 3
    lift.y -= 3
  })
  game.step(90)
  expect([hero.x, hero.y, crate.y - lift.y]).toEqual([170, 0, -12].map((n) => expect.closeTo(n, 0)))
})

test('shifting a whole level disturbs nothing in it', async () => {
  const { game, scene } = await setUpWorld()
  const level = scene.add(new Node2D())
  level.add(shaped(new AnimatableBody2D({ y: 20 }), box(400, 20)))
  const riders = [new RigidBody2D(), new Walker({ x: 50 })].map((body) => level.add(shaped(body, box(20))))
  game.step(30)
  level.position = v(5000, -3000)
  game.step(30)
  expect(riders.flatMap(({ x, y }) => [x, y])).toEqual([0, 0, 50, 0].map((n) => expect.closeTo(n, 0)))
})

test.each([1, 9])('sleepers stay put and follow when woken, beside %i of 10 that are awake', async (awake) => {
  const { game, put } = await setUpWorld({ gravity: v(0, 0) })
  const balls = Array.from({ length: 10 }, (_, i) => {
    const motion = i < awake ? { linearVelocity: v(60, 0) } : { sleeping: true }
    return put(new RigidBody2D({ y: i * 50, ...motion }), box(10))
  })
  game.step(30)
  balls[0].free()
  balls[9].applyImpulse(v(60, 0))
  game.step(30)
  const expected = balls.map((_, i) => expect.closeTo(i === 9 ? 30 : i < awake ? 60 : 0))
  expect(balls.slice(1).map(({ x }) => x)).toEqual(expected.slice(1))
})

test('a resting crate tells where it touches, and on which shape', async () => {
  const { game, put, floor } = await setUpWorld()
  const ground = floor()
  const crate = put(new RigidBody2D({ position: v(30, -10) }), box(20))
  expect(crate.getContacts()).toEqual([])
  game.step(300)
  const [{ collider, shape, position, normal }, ...others] = crate.getContacts()
  expect([collider, shape, others]).toEqual([ground, ground.children[0], []])
  expect([position.y, normal.y]).toEqual([expect.closeTo(0), expect.closeTo(-1)])
  expect(position.x).toBeCloseTo(30, 0)
  ground.free()
  expect(crate.getContacts()).toEqual([])
})

test.each(['added', 'moved'])(
  'a wall that is %s into a sleeping crate pushes it out, and wakes no other',
  async (how) => {
    const { game, scene, put, floor } = await setUpWorld()
    floor()
    const [crate, other] = [0, -200].map((x) => put(new RigidBody2D({ x, y: -10 }), box(20)))
    const wall = put(new StaticBody2D({ x: 500, y: -10 }), box(10))
    game.step(100)
    // Without a step in between, the solver's own search still holds what has been removed.
    game.tree.paused = true
    if (how === 'added') scene.remove(wall)
    game.step()
    put(new StaticBody2D({ x: 500, y: -10 }), box(10))
    game.step()
    game.tree.paused = false
    wall.x = 12
    if (how === 'added') scene.add(wall)
    game.step(20)
    expect([crate.x, other.sleeping]).toEqual([expect.closeTo(-3, 0), true])
  },
)

test.each([
  [100, true],
  [20, false],
])('at %i pixels a meter, a fading creep of 0.8 px/s ends in sleep: %s', async (pixelsPerMeter, sleeps) => {
  const { game, put } = await setUpWorld({ gravity: v(0, 0), pixelsPerMeter })
  const ball = put(new RigidBody2D({ linearVelocity: v(0.8, 0), linearDamp: 0.5 }), circle(5))
  game.step(50)
  expect(ball.sleeping).toBe(sleeps)
})

test('queries in two games see each move of any of 200 parents, and so does drawing', async () => {
  const worlds = [await setUpWorld(), await setUpWorld()]
  const parents = Array.from({ length: 200 }, (_, i) => worlds[i % 2].scene.add(new Node2D({ x: i * 40 })))
  const walls = parents.map((parent) => parent.add(shaped(new StaticBody2D(), box(20))))
  const random = new Random(1)
  for (let round = 0; round < 500; round++) {
    const i = random.int(0, 199)
    const { game, tree } = worlds[i % 2]
    parents[i].y += 30
    if (random.chance(0.3)) worlds[1 - (i % 2)].tree.physics.intersectPoint(v(0, 0))
    if (random.chance(0.1)) worlds[random.int(0, 1)].game.step()
    expect(tree.physics.intersectPoint(parents[i].position)).toEqual([walls[i]])
    if (!random.chance(0.1)) continue
    game.step()
    expect(views.dirty[parents[i][SLOT]]).toBe(0)
  }
})
