import { createGame, Node2D, Scene, v } from 'ironbark'
import {
  AnimatableBody2D,
  CapsuleShape2D,
  CollisionPolygon2D,
  DampedSpringJoint2D,
  GrooveJoint2D,
  physics,
  PinJoint2D,
  RigidBody2D,
  SegmentShape2D,
  StaticBody2D,
  WorldBoundaryShape2D,
  Area2D,
} from 'ironbark/physics'
import { describe, expect, test, vi } from 'vitest'
import { SPACE } from '../../../src/world/physics/space.ts'
import { codeOf, setUp } from '../../core/scene/support.ts'
import { box, circle, setUpWorld, shaped, spread, trace } from './support.ts'

/** Rapier does not export its memory. */
const instantiate = vi.spyOn(WebAssembly, 'instantiate')

const near = (value: number, within: number) => expect.toSatisfy((actual) => Math.abs(actual - value) <= within)

describe('rigid bodies', () => {
  test.each([32, 100])('fall and fly in pixels at %i pixels a meter', async (pixelsPerMeter) => {
    const { game, put } = await setUpWorld({ pixelsPerMeter })
    const falling = put(new RigidBody2D(), box(32))
    const flying = put(new RigidBody2D({ y: -500, gravityScale: 0, linearVelocity: v(1500, 0) }), box(32))
    game.step(60)
    expect(falling.y).toEqual(near(490, 9.8))
    expect(flying.linearVelocity.x).toBeCloseTo(1500)
    expect(flying.x).toEqual(near(1500, 0.1))
  })

  test('come to rest and sleep on every kind of shape', async () => {
    const { game, put, scene } = await setUpWorld()
    put(new StaticBody2D(), new WorldBoundaryShape2D({ distance: -100 }))
    put(new StaticBody2D({ x: 200 }), new SegmentShape2D({ a: v(-50, 50), b: v(50, 50) }))
    const cup = [v(-40, 0), v(-30, 0), v(-30, 50), v(30, 50), v(30, 0), v(40, 0), v(40, 60), v(-40, 60)]
    scene.add(new StaticBody2D({ x: 400 })).add(new CollisionPolygon2D({ polygon: cup }))
    const bodies = [
      put(new RigidBody2D(), new CapsuleShape2D({ radius: 5, height: 40 }), { rotation: Math.PI / 2 }),
      put(new RigidBody2D({ x: 200 }), box(20)),
      put(new RigidBody2D({ x: 400 }), circle(10)),
    ]
    game.step(240)
    expect(bodies.map((body) => body.y)).toEqual([near(95, 0.6), near(40, 0.6), near(40, 0.6)])
    expect(bodies.map((body) => body.sleeping)).toEqual([true, true, true])
  })

  test('take impulses and forces by their mass', async () => {
    const { game, put } = await setUpWorld({ gravity: v(0, 0) })
    const body = put(new RigidBody2D({ mass: 2 }), circle(10))
    body.applyImpulse(v(100, 0), v(0, -10))
    expect([body.linearVelocity.x, body.angularVelocity]).toEqual([50, near(10, 0.01)])
    body.applyForce(v(1200, 0))
    game.step(3)
    expect(body.linearVelocity.x).toBeCloseTo(60)
    body.constantForce = v(0, 120)
    game.step(60)
    expect(body.linearVelocity.y).toBeCloseTo(60, 1)
    expect(body.rotation).toBeCloseTo(10.5, 1)
  })

  test.each<[string, (body: RigidBody2D) => unknown]>([
    ['asking for contacts', (body) => body.getContacts()],
    ['a change of canSleep', (body) => (body.canSleep = false)],
    ['a change of damping', (body) => (body.angularDamp = 1)],
    ['reparenting', (body) => body.reparent(body.parent.add(new Node2D()))],
  ])('keep a force for one step through %s', async (_, disturb) => {
    const { game, put } = await setUpWorld({ gravity: v(0, 0) })
    const ball = put(new RigidBody2D(), circle(5))
    ball.applyForce(v(600, 0))
    disturb(ball)
    game.step(3)
    expect(ball.linearVelocity.x).toBeCloseTo(10)
  })

  test('teleport with their velocity, and freeze and thaw', async () => {
    const { game, put } = await setUpWorld({ gravity: v(0, 0) })
    const body = put(new RigidBody2D({ linearVelocity: v(60, 0) }), box(10))
    game.step(5)
    body.position = v(500, 500)
    game.step()
    expect([body.x, body.y]).toEqual([near(501, 0.01), 500])
    body.freeze = true
    game.step(10)
    body.freeze = false
    game.step()
    expect(body.x).toBeCloseTo(502)
  })

  test.each([v(1, 1), v(-2, 2), v(1, -1), v(1, 3)])(
    'work under a moved, turned parent with scale %s',
    async (scale) => {
      const { game, scene, floor } = await setUpWorld()
      floor(300)
      const parent = scene.add(new Node2D({ position: v(40, 20), rotation: Math.PI / 2, scale }))
      const body = parent.add(shaped(new RigidBody2D({ angularVelocity: 1 }), box(10)))
      game.step(30)
      expect(body.globalPosition.x).toBeCloseTo(40)
      expect(Math.sin(body.globalRotation - Math.PI / 2 - 0.5)).toBeCloseTo(0)
      parent.x += 100
      game.step()
      expect(body.globalPosition.x).toBeCloseTo(140)
      game.step(200)
      expect(body.globalPosition.y).toEqual(near(290, 6))
      expect(body.scale).toEqual(v(1, 1))
    },
  )

  test('keep their own place inside another rigid body', async () => {
    const { game, put } = await setUpWorld({ gravity: v(0, 0) })
    const outer = put(new RigidBody2D({ linearVelocity: v(60, 0), angularVelocity: 2 }), box(10))
    const inner = outer.add(shaped(new RigidBody2D({ y: 100, linearVelocity: v(0, 60) }), box(10)))
    const badge = outer.add(shaped(new StaticBody2D({ x: 30 }), circle(2)))
    game.step(60)
    expect([inner.globalPosition.x, inner.globalPosition.y, inner.globalRotation]).toEqual([
      near(0, 0.01),
      near(160, 0.01),
      near(0, 1e-4),
    ])
    expect(game.tree.physics.intersectPoint(badge.globalPosition)).toEqual([badge])
  })

  test('ride an animatable body, and fall when a static one is moved away', async () => {
    const { game, put } = await setUpWorld()
    const platform = put(new AnimatableBody2D({ y: 20 }), box(200, 20))
    const shelf = put(new StaticBody2D({ x: 1000, y: 20 }), box(200, 20))
    const [rider, sleeper] = [0, 1000].map((x) => put(new RigidBody2D({ x }), box(20)))
    game.step(200)
    expect([rider.sleeping, sleeper.sleeping]).toEqual([true, true])
    shelf.x = 5000
    trace(game, 120, () => (platform.x += 1))
    expect(rider.x).toEqual(near(117, 4))
    expect(sleeper.y).toBeGreaterThan(500)
  })

  test('are stopped by what their own mask names, in any number of layers', async () => {
    const { game, put } = await setUpWorld()
    const pairs = Array.from({ length: 32 }, (_, bit) => {
      put(new StaticBody2D({ x: bit * 100, y: 30, collisionLayer: 1 << bit, collisionMask: -1 }), box(80, 20))
      return [1 << bit, ~(1 << bit)].map((collisionMask, i) =>
        put(new RigidBody2D({ x: bit * 100 + i * 30 - 15, collisionMask }), box(10)),
      )
    })
    game.step(40)
    expect(pairs.map((pair) => pair.map((body) => body.y < 20))).toEqual(pairs.map(() => [true, false]))
  })

  test('pass through their exceptions', async () => {
    const { game, put, floor } = await setUpWorld()
    const ground = floor(10)
    const crate = put(new RigidBody2D(), box(20))
    game.step(200)
    ground.addCollisionExceptionWith(crate)
    game.step(60)
    expect(crate.y).toBeGreaterThan(400)
  })

  test.each(['paused', 'timeScale'])('go on as if never stopped by %s', async (how) => {
    const run = async (frozenSteps: number) => {
      const { game, tree, put, floor } = await setUpWorld()
      floor(12)
      const crate = put(new RigidBody2D({ linearVelocity: v(200, 0), angularVelocity: 3 }), box(20))
      const platform = put(new AnimatableBody2D({ x: -200 }), box(20))
      platform.createTween({ physics: true }).to(platform, { x: 0 }, 1)
      const read = () => [crate.x, crate.y, crate.rotation, crate.linearVelocity.x, platform.x]
      game.step(10)
      const before = read()
      Object.assign(tree, how === 'paused' ? { paused: true } : { timeScale: 0 })
      for (const state of trace(game, frozenSteps, read)) expect(state).toEqual(before)
      Object.assign(tree, { paused: false, timeScale: 1 })
      game.step(20)
      return read()
    }
    expect(await run(20)).toEqual(await run(0))
  })

  test('a freed or disabled one leaves the world working', async () => {
    const { game, tree, put, floor } = await setUpWorld()
    floor(10)
    const [freed, crate] = [0, 100].map((x) => put(new RigidBody2D({ x }), box(20)))
    const ball = put(new RigidBody2D({ x: 9000 }), circle(5))
    game.step(5)
    freed.free()
    expect(codeOf(() => freed.applyImpulse(v(1, 0)))).toBe('NODE_FREED')
    expect(codeOf(() => freed.linearVelocity)).toBe('NODE_FREED')
    crate.processMode = 'disabled'
    crate.applyTorque(1)
    game.step(5)
    expect(tree.physics.intersectPoint(v(100, 0))).toEqual([])
    crate.processMode = 'inherit'
    game.step(50)
    expect(tree.physics.intersectPoint(v(100, 0))).toEqual([crate])
    expect(ball.y).toEqual(near(490, 10))
  })

  test.each(['wall', 'door', 'trigger', 'bullet'])('a fast bullet hits a thin %s once', async (target) => {
    const { game, put, listen, take } = await setUpWorld({ gravity: v(0, 0) })
    for (let offset = 0; offset < 100; offset += 10) {
      const make = { wall: StaticBody2D, door: AnimatableBody2D, trigger: Area2D }[target]
      const other = make
        ? put(new make({ name: 'target', x: 500 }), box(2, 200))
        : put(new RigidBody2D({ name: 'target', x: 1003, linearVelocity: v(-6000, 0) }), circle(2))
      const bullet = put(new RigidBody2D({ name: 'shot', x: offset + 3, linearVelocity: v(6000, 0) }), circle(2))
      listen(target === 'trigger' ? other : bullet)
      game.step(12)
      expect(take().match(/\+/g), `from ${offset}`).toHaveLength(1)
      expect(bullet.x < other.x).toBe(target !== 'trigger')
      bullet.free()
      other.free()
    }
  })

  test('a trigger that is itself moving notices a fast bullet', async () => {
    const { game, put, listen, take } = await setUpWorld({ gravity: v(0, 0) })
    const carrier = put(new RigidBody2D({ x: 550, y: 300, linearVelocity: v(0, 10) }), circle(5))
    listen(carrier.add(shaped(new Area2D({ name: 'beam', y: -300 }), box(2, 200))))
    put(new RigidBody2D({ name: 'shot', linearVelocity: v(6000, 0) }), circle(2))
    game.step(12)
    expect(take()).toBe('beam+shot beam-shot')
  })

  test('walls that come and go while everything is slow count once something is fast', async () => {
    const { game, put, floor } = await setUpWorld()
    const first = floor(100)
    const ball = put(new RigidBody2D(), circle(5))
    game.step(60)
    first.free()
    put(new StaticBody2D({ y: 601 }), box(100, 2))
    game.step(120)
    expect(ball.y).toEqual(near(595, 0.6))
  })

  test('a crate lands on a one-way ledge only after clearing it', async () => {
    const { game, put, floor } = await setUpWorld()
    floor(10)
    put(new StaticBody2D({ y: -100 }), box(400, 10), { oneWayCollision: true })
    const [full, half] = [600, 440].map((speed, i) =>
      put(new RigidBody2D({ x: i * 50, linearVelocity: v(0, -speed) }), box(20)),
    )
    const dropped = put(new RigidBody2D({ x: -100, y: -700 }), box(20))
    const heights = trace(game, 240, () => half.y)
    expect(Math.min(...heights)).toEqual(near(-99, 5))
    expect([full.y, half.y, dropped.y]).toEqual([near(-115, 0.6), near(0, 0.6), near(-115, 0.6)])
  })

  test('restarting a level leaves nothing behind', async () => {
    class Level extends Scene {
      override ready() {
        this.add(shaped(new Area2D(), box(4000)))
        for (let i = 0; i < 300; i++) this.add(shaped(new RigidBody2D({ x: (i % 20) * 9, y: i }), circle(5)))
        this.add(new GrooveJoint2D({ nodeB: this.getChild(1) }))
      }
    }
    const { game, tree } = await setUpWorld({}, { main: Level })
    const { solver } = tree.get(SPACE)
    const started = await Promise.all(instantiate.mock.results.map(({ value }) => value))
    const { memory } = started.map(({ instance }) => instance?.exports).find((exports) => exports?.rawislandmanager_new)
    const sizes = []
    const counts = []
    for (let restart = 0; restart < 100; restart++) {
      const changed = tree.changeScene(Level)
      game.step(2)
      await changed
      sizes.push(memory.buffer.byteLength)
      const { bodies, colliders, impulseJoints } = solver.world
      const [solids, areas] = [true, false].map((collideWithBodies) =>
        tree.physics.intersectShape(box(1e5), v(0, 0), { collideWithBodies, collideWithAreas: !collideWithBodies }),
      )
      counts.push(
        [
          tree.physics.bodyCount,
          bodies.len(),
          colliders.len(),
          impulseJoints.len(),
          solids.length,
          areas.length,
        ].join(),
      )
    }
    expect(new Set(counts)).toEqual(new Set(['301,302,300,3,300,1']))
    expect(spread(sizes.slice(20))).toBe(0)
  }, 30_000)
})

describe('joints', () => {
  test('a pin holds a pendulum, through a reparenting, until it is freed', async () => {
    const { game, put, scene } = await setUpWorld()
    const bob = put(new RigidBody2D({ x: 100 }), circle(5))
    const pin = scene.add(new PinJoint2D({ nodeB: bob }))
    game.step(20)
    bob.reparent(scene.add(new Node2D()))
    const places = trace(game, 60, () => bob.position)
    expect(spread([100, ...places.map((place) => place.length())])).toBeLessThan(1)
    expect(Math.min(...places.map(({ x }) => x))).toBeLessThan(-80)
    pin.free()
    game.step(60)
    expect(bob.y).toBeGreaterThan(300)
  })

  test('a pin has limits and a motor', async () => {
    const { game, put, scene } = await setUpWorld()
    const arm = put(new RigidBody2D({ x: 50, rotation: 1 }), circle(20))
    scene.add(new PinJoint2D({ nodeB: arm, angularLimitEnabled: true, angularLimitUpper: 0.5 }))
    const wheel = put(new RigidBody2D({ x: 500 }), circle(20))
    scene.add(new PinJoint2D({ x: 500, nodeB: wheel, motorEnabled: true, motorTargetVelocity: 3 }))
    game.step(90)
    expect([arm.rotation, wheel.angularVelocity]).toEqual([near(1.5, 0.02), near(3, 0.01)])
  })

  test.each([v(-1, 1), v(1, -1), v(-1, -1)])(
    'a pin under a scale of %j bends and turns as its rig is drawn',
    async (scale) => {
      const { game, scene } = await setUpWorld({ gravity: v(0, 0) })
      const rig = scene.add(new Node2D({ scale }))
      const arm = rig.add(shaped(new RigidBody2D({ x: 50 }), box(20, 4)))
      const limits = { angularLimitEnabled: true, angularLimitUpper: 0.5 }
      rig.add(new PinJoint2D({ nodeB: arm, motorEnabled: true, motorTargetVelocity: 1, ...limits }))
      game.step(120)
      expect([arm.rotation, arm.position.angle()]).toEqual([expect.closeTo(0.5, 1), expect.closeTo(0.5, 1)])
    },
  )

  test('a spring stretches by the weight over its stiffness', async () => {
    const { game, put, scene } = await setUpWorld()
    const weight = put(new RigidBody2D({ y: 50, canSleep: false }), circle(5))
    scene.add(new DampedSpringJoint2D({ nodeB: weight, stiffness: 49, damping: 8 }))
    game.step(240)
    expect(weight.y).toEqual(near(70, 0.5))
  })

  test('a body slides to the end of a groove, through the body that has it', async () => {
    const { game, put, scene } = await setUpWorld()
    const rail = put(new StaticBody2D(), box(100))
    const bead = put(new RigidBody2D({ position: v(0, 25).rotated(0.5), angularVelocity: 2 }), circle(5))
    scene.add(new GrooveJoint2D({ nodeA: rail, nodeB: bead, rotation: 0.5 }))
    game.step(90)
    expect(bead.position.distanceTo(v(0, 50).rotated(0.5))).toBeLessThan(0.6)
    expect(bead.angularVelocity).toBeCloseTo(2, 1)
    rail.free()
    game.step(60)
    expect(bead.y).toBeGreaterThan(400)
  })
})

describe('the module', () => {
  test('is asked for by name', async () => {
    const { scene } = await setUp()
    expect(() => scene.add(new RigidBody2D())).toThrow('physics()')
  })

  test('takes another build, and says what a forbidden one needs', async () => {
    const rapier = async () => ({ World: null, init: () => Promise.reject(new WebAssembly.CompileError('Refused')) })
    await expect(createGame({ modules: [physics({ rapier })] })).rejects.toMatchObject({
      code: 'WASM_UNAVAILABLE',
      message: expect.stringContaining("'wasm-unsafe-eval'"),
    })
  })

  test('refuses bad values', () => {
    expect(codeOf(() => new RigidBody2D({ linearVelocity: v(NaN, 0) }))).toBe('NOT_FINITE')
    expect(codeOf(() => new RigidBody2D({ mass: 0 }))).toBe('INVALID_ARGUMENT')
    expect(codeOf(() => circle(-1))).toBe('INVALID_ARGUMENT')
    expect(codeOf(() => physics({ gravty: v(0, 1) }))).toBe('UNKNOWN_OPTION')
  })
})
