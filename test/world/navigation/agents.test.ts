import fc from 'fast-check'
import { Node, Node2D, Random, rect, v, Vector2 } from 'ironbark'
import {
  bakeNavigationPolygon,
  navigation,
  NavigationAgent2D,
  NavigationDebugDraw2D,
  NavigationLink2D,
  NavigationObstacle2D,
  NavigationRegion2D,
} from 'ironbark/navigation'
import { CharacterBody2D, physics, StaticBody2D } from 'ironbark/physics'
import { describe, expect, test, vi } from 'vitest'
import { codeOf } from '../../core/scene/support.ts'
import { box as boxShape, circle, shaped } from '../physics/support.ts'
import { box, setUpMap, textOf } from './mesh-support.ts'

function listen(agent: NavigationAgent2D, log: string[]) {
  agent.pathChanged.connect(() => log.push('path'))
  agent.waypointReached.connect(({ position }) => log.push(textOf([position])))
  agent.linkReached.connect(({ exitPosition }) => log.push(`link>${textOf([exitPosition])}`))
  agent.targetReached.connect(() => log.push('target'))
  agent.navigationFinished.connect(() => log.push('finished'))
}

/** Moves as a Godot script does. */
class Chaser extends Node2D {
  agent = this.add(new NavigationAgent2D({ radius: 0 }))
  override physicsProcess(dt: number) {
    if (this.agent.isNavigationFinished()) return
    this.position = this.position.add(this.position.directionTo(this.agent.getNextPathPosition()).mul(300 * dt))
  }
}

describe('an agent', () => {
  test('leads a script round corners without cutting them, and says how it goes', async () => {
    const { game, scene, map, ground, log, take } = await setUpMap()
    ground(0, 0, 300, 200, { holes: [box(100, 10, 100, 140)] })
    const chaser = scene.add(new Chaser({ position: v(90, 100) }))
    listen(chaser.agent, log)
    chaser.agent.targetPosition = v(210, 100)
    for (let step = 0; step < 60; step++) {
      const before = chaser.position
      game.step()
      expect(map.isLineClear(before, chaser.position)).toBe(true)
    }
    expect(take()).toBe('path 90,100 100,150 200,150 target finished')
    expect(chaser.agent.isTargetReached()).toBe(true)
  })

  test('waits at a closed door, goes on when it opens, and turns back when it shuts', async () => {
    const { game, ground, walker, log, take } = await setUpMap()
    ground(0, 0, 100, 100)
    const door = ground(100, 0, 20, 100, { enabled: false })
    ground(120, 0, 100, 100)
    const { body, agent } = walker(v(10, 50), v(200, 50))
    listen(agent, log)
    game.step(90)
    expect([take(), agent.isTargetReachable(), agent.getFinalPosition()]).toEqual([
      'path 10,50 finished',
      false,
      v(100, 50),
    ])
    door.enabled = true
    game.step(9)
    expect(body.x).toBeGreaterThan(100)
    door.enabled = false
    game.step(30)
    expect([body.x <= 110, agent.isNavigationFinished()]).toEqual([true, true])
    door.enabled = true
    game.step(90)
    expect(take()).toMatch(/target finished$/)
  })

  test('leaves a wall that it starts in, and reaches no target through one', async () => {
    const { game, ground, walker } = await setUpMap()
    ground(0, 0, 200, 200, { holes: [box(100, 10, 4, 180)] })
    const { body, agent } = walker(v(101, 100), v(106, 100))
    game.step(10)
    expect([agent.isTargetReached(), body.x <= 100]).toEqual([false, true])
    game.step(200)
    expect([agent.isTargetReached(), body.x >= 104]).toEqual([true, true])
  })

  test('stands still with no target or no ground, and finds its way again after a teleport', async () => {
    const { game, ground, walker } = await setUpMap()
    const { body, agent } = walker(v(5, 5), null)
    expect([agent.isNavigationFinished(), agent.getNextPathPosition()]).toEqual([true, v(5, 5)])
    agent.targetPosition = v(900, 5)
    game.step(3)
    expect([agent.isNavigationFinished(), agent.isTargetReachable(), body.position]).toEqual([false, false, v(5, 5)])
    ground(0, 0, 1000, 1000)
    game.step(3)
    body.position = v(5, 500)
    game.step()
    expect(agent.getCurrentNavigationPath()).toEqual([v(5, 500), v(900, 5)])
  })

  test('finishes a link before it heeds a new target, and may be carried over one', async () => {
    const { game, scene, ground, walker, log, take } = await setUpMap()
    ground(0, 0, 100, 100)
    ground(300, 0, 100, 100)
    scene.add(new NavigationLink2D({ startPosition: v(90, 50), endPosition: v(310, 50) }))
    const { body, agent } = walker(v(10, 50), v(390, 50), { maxSpeed: 600 })
    listen(agent, log)
    game.step(15)
    expect(take()).toBe('path 10,50 90,50 link>310,50')
    agent.targetPosition = v(10, 10)
    agent.linkReached.connect(({ exitPosition }) => (body.position = exitPosition))
    game.step(28)
    expect(take()).toMatch(/^310,50 path .*link>90,50 90,50 target finished$/)
  })

  test('moves a parent whose own parent is turned and scaled, and not while paused', async () => {
    const { game, tree, scene, ground, walker } = await setUpMap()
    ground(0, 0, 200, 200)
    const { body } = walker(v(10, 10), v(190, 10))
    body.reparent(scene.add(new Node2D({ rotation: 1, scale: v(2, 2) })))
    game.step(30)
    tree.paused = true
    game.step(30)
    expect(textOf([body.globalPosition])).toBe('60,10')
  })

  test('may be freed, or sent on, by any of its signals', async () => {
    const { game, ground, walker } = await setUpMap()
    ground(0, 0, 200, 200)
    const signals = [
      'pathChanged',
      'waypointReached',
      'targetReached',
      'navigationFinished',
      'velocityComputed',
    ] as const
    const bodies = signals.map((signal, i) => {
      const { body, agent } = walker(v(10, 10 + 40 * i), v(30, 10 + 40 * i), { avoidanceEnabled: true })
      agent[signal].connect(() => body.free())
      return body
    })
    game.step(20)
    expect(bodies.filter((body) => !body.isFreed)).toEqual([])
    const { agent } = walker(v(10, 10), v(50, 10))
    let laps = 0
    agent.targetReached.connect(() => (agent.targetPosition = v(++laps % 2 ? 10 : 50, 10)))
    game.step(60)
    expect(laps).toBe(4)
  })

  test('says what it lacks', async () => {
    const { scene } = await setUpMap([])
    const agent = new NavigationAgent2D()
    expect(codeOf(() => agent.getNextPathPosition())).toBe('NOT_IN_TREE')
    scene.add(new Node()).add(agent)
    expect(() => agent.getNextPathPosition()).toThrow(/needs a Node2D/)
    agent.reparent(scene.add(new Node2D()))
    expect([codeOf(() => (agent.avoidanceEnabled = true)), agent.avoidanceEnabled]).toEqual(['MISSING_SERVICE', false])
    expect(codeOf(() => (agent.targetPosition = v(NaN, 0)))).toBe('NOT_FINITE')
  })
})

test("the debug drawing shows the ground in view, and what is left of an agent's path", async () => {
  const { game, scene, ground, walker } = await setUpMap()
  ground(0, 0, 100, 100)
  ground(9000, 0, 100, 100)
  walker(v(10, 10), v(90, 10), { maxSpeed: 60 })
  game.step(10)
  const pen = { polygon: vi.fn(), line: vi.fn(), polyline: vi.fn(), circle: vi.fn() }
  scene.add(new NavigationDebugDraw2D()).draw(pen as never)
  expect([pen.polygon.mock.calls.length, pen.line.mock.calls.length]).toEqual([2, 4])
  expect(pen.polyline.mock.calls.map(([path]) => textOf(path))).toEqual(['20,10 90,10'])
})

describe('avoidance', () => {
  type World = Awaited<ReturnType<typeof setUpMap>>

  /** Steps until all have arrived. `closest` is the least distance between two, as a share of their radii. */
  function run({ game, map }: World, walkers: ReturnType<World['walker']>[], mostSteps: number) {
    let [closest, offMesh, steps] = [Infinity, 0, 0]
    for (; steps < mostSteps && walkers.some(({ agent }) => !agent.isTargetReached()); steps++) {
      game.step()
      const places = walkers.map(({ body }) => body.position)
      for (const [i, place] of places.entries()) {
        if (steps % 8 === 0) offMesh = Math.max(offMesh, place.distanceTo(map.getClosestPoint(place)!))
        for (let j = 0; j < i; j++) {
          closest = Math.min(closest, place.distanceTo(places[j]) / (walkers[i].agent.radius + walkers[j].agent.radius))
        }
      }
    }
    const late = walkers.filter(({ agent }) => !agent.isTargetReached()).length
    for (const { body } of walkers) body.free()
    return { closest, offMesh, steps, late }
  }

  test('brings random crowds past pillars to their targets, hardly overlapping and on the mesh', async () => {
    const world = await setUpMap()
    world.ground(0, 0, 400, 400, { holes: [box(110, 110, 30, 30), box(260, 110, 30, 80), box(160, 260, 80, 30)] })
    const spots = Array.from({ length: 64 }, (_, i) => v(25 + (i % 8) * 50, 25 + Math.floor(i / 8) * 50)).filter(
      (spot) => world.map.isLineClear(spot, spot),
    )
    fc.assert(
      fc.property(fc.nat(), fc.integer({ min: 2, max: 30 }), (seed, count) => {
        const random = new Random(seed)
        const [starts, targets] = [random.shuffle([...spots]), random.shuffle([...spots])]
        const walkers = starts.slice(0, count).map((start, i) =>
          world.walker(start, targets[i], {
            avoidanceEnabled: true,
            radius: random.range(5, 12),
            maxSpeed: random.range(80, 200),
          }),
        )
        const { closest, offMesh, late } = run(world, walkers, 1200)
        expect(late).toBe(0)
        expect(closest).toBeGreaterThan(0.89)
        expect(offMesh).toBeLessThan(0.1)
      }),
      { seed: 17, numRuns: 12 },
    )
  })

  test.each([2, 4, 32])('lets %i agents in a perfect circle change sides', async (count) => {
    const world = await setUpMap()
    world.ground(-300, -300, 600, 600)
    const spots = Array.from({ length: count }, (_, i) => Vector2.fromAngle((i / count) * 2 * Math.PI, 150).round())
    const { closest, late } = run(
      world,
      spots.map((spot) => world.walker(spot, spot.neg(), { avoidanceEnabled: true })),
      600,
    )
    expect([late, closest > 0.89]).toEqual([0, true])
  })

  test('gets two crowds through one door, both ways', async () => {
    const world = await setUpMap()
    world.ground(0, 0, 600, 300, { holes: [box(290, 1, 20, 119), box(290, 180, 20, 119)] })
    const walkers = Array.from({ length: 32 }, (_, i) => {
      const spot = v(60 + (i % 4) * 40, 90 + (Math.floor(i / 4) % 4) * 40)
      const [from, to] = i < 16 ? [spot, spot.withX(600 - spot.x)] : [spot.withX(600 - spot.x), spot]
      return world.walker(from, to, { avoidanceEnabled: true })
    })
    const { closest, offMesh, late } = run(world, walkers, 1500)
    expect([late, closest > 0.89, offMesh < 0.1]).toEqual([0, true, true])
  })

  test('parts agents that start on one spot', async () => {
    const { game, walker } = await setUpMap()
    const bodies = Array.from({ length: 30 }, () => walker(v(0, 0), null, { avoidanceEnabled: true }).body)
    game.step(180)
    const gaps = bodies.flatMap((a, i) => bodies.slice(i + 1).map((b) => a.position.distanceTo(b)))
    expect(Math.min(...gaps)).toBeGreaterThan(18)
  })

  test.each([
    ['a circle', { radius: 30 }],
    ['a polygon', { vertices: [v(-30, 0), v(0, -30), v(30, 0), v(0, 30)] }],
    ['a mirrored polygon', { vertices: [v(-30, 0), v(0, -30), v(30, 0), v(0, 30)], scale: v(-1, 1) }],
  ])('steers round %s', async (_, options) => {
    const { game, scene, ground, walker } = await setUpMap()
    ground(-200, -200, 400, 400)
    scene.add(new NavigationObstacle2D(options))
    const { body, agent } = walker(v(-100, 0), v(100, 0), { avoidanceEnabled: true })
    let widest = 0
    for (let step = 0; step < 240; step++) {
      game.step()
      widest = Math.max(widest, Math.abs(body.y))
    }
    expect([agent.isTargetReached(), widest > 39]).toEqual([true, true])
  })

  test.each([
    ['a lower priority', { avoidancePriority: 0.5 }, [false, true]],
    ['another layer', { avoidanceLayers: 2 }, [false, true]],
    ['no mask', { avoidanceMask: 0 }, [true, false]],
    ['no avoidance', { avoidanceEnabled: false }, [false, false]],
    ['a disabled process mode', { processMode: 'disabled' }, [true, false]],
  ] as const)('meeting an agent with %s, the right one swerves', async (_, options, swerves) => {
    const { game, ground, walker } = await setUpMap()
    ground(-200, -200, 400, 400)
    const pair = [
      walker(v(-60, 0), v(150, 0), { avoidanceEnabled: true }),
      walker(v(60, 0), v(-150, 0), { avoidanceEnabled: true, ...options }),
    ]
    game.step(50)
    expect(pair.map(({ body }) => body.y !== 0)).toEqual(swerves)
  })

  class Wolf extends CharacterBody2D {
    agent = this.add(new NavigationAgent2D({ avoidanceEnabled: true, maxSpeed: 150, targetDesiredDistance: 40 }))
    prey!: Node2D
    override ready() {
      this.agent.velocityComputed.connect((velocity) => {
        this.velocity = velocity
        this.moveAndSlide()
      })
    }
    override physicsProcess() {
      this.agent.targetPosition = this.prey.position
      if (this.agent.isNavigationFinished()) return
      this.agent.velocity = this.position.directionTo(this.agent.getNextPathPosition()).mul(150)
    }
  }

  test('takes characters through a baked maze after a moving target', async () => {
    const { game, scene } = await setUpMap([navigation(), physics()])
    for (const position of [v(120, 100), v(220, 220)]) {
      scene.add(shaped(new StaticBody2D({ position, rotation: 0.2 }), boxShape(20, 260)))
    }
    bakeNavigationPolygon(scene.add(new NavigationRegion2D()), { outline: rect(0, 0, 420, 320) })
    const prey = scene.add(new Node2D({ position: v(340, 120) }))
    const wolves = [30, 60, 90, 120].map((y) =>
      scene.add(shaped(Object.assign(new Wolf({ x: 30, y }), { prey }), circle(10))),
    )
    for (let step = 0; step < 420; step++) {
      prey.y += 0.2
      game.step()
    }
    expect(Math.max(...wolves.map(({ position }) => position.distanceTo(prey)))).toBeLessThan(70)
  })

  test('gives the same digits on both kernels', async () => {
    const { game, scene, walker } = await setUpMap()
    scene.add(new NavigationObstacle2D({ position: v(150, 150), radius: 33, affectNavigationMesh: true }))
    bakeNavigationPolygon(scene.add(new NavigationRegion2D({ rotation: 0.1 })), { outline: rect(0, 0, 300, 300) })
    const spots = Array.from({ length: 12 }, (_, i) => Vector2.fromAngle(i / 2, 100))
    const walkers = spots.map((spot) =>
      walker(v(150, 150).add(spot), v(150, 150).sub(spot), { avoidanceEnabled: true }),
    )
    game.step(100)
    expect(walkers.reduce((sum, { body }) => sum + body.x * body.y, 0)).toMatchInlineSnapshot(`330051.5062950831`)
  })

  test('hands a script its safe velocity in each step', async () => {
    const { game, walker } = await setUpMap()
    const { body, agent } = walker(v(0, 0), null, { avoidanceEnabled: true, movesParent: false, velocity: v(500, 0) })
    const heard: Vector2[] = []
    agent.velocityComputed.connect((velocity) => heard.push(velocity))
    game.step(2)
    expect([heard, body.x]).toEqual([[v(100, 0), v(100, 0)], 0])
  })
})
