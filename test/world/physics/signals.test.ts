import { Node2D, Random, v } from 'ironbark'
import {
  AnimatableBody2D,
  Area2D,
  PinJoint2D,
  RayCast2D,
  RigidBody2D,
  StaticBody2D,
  CollisionPolygon2D,
  WorldBoundaryShape2D,
} from 'ironbark/physics'
import { describe, expect, test } from 'vitest'
import { seeds } from '../../core/scene/support.ts'
import { box, circle, setUpWorld, shaped, trace, Walker } from './support.ts'

describe('areas and contacts', () => {
  test('an area notices what its own mask names', async () => {
    const { game, put, listen, take } = await setUpWorld()
    listen(put(new Area2D({ name: 'eye', collisionLayer: 1, collisionMask: 1 << 31 }), box(50)))
    const other = listen(put(new Area2D({ name: 'blind', collisionLayer: 1 << 31, collisionMask: 0 }), box(50)))
    const wall = put(new StaticBody2D({ name: 'wall' }), box(10))
    game.step()
    expect(take()).toBe('eye+blind')
    wall.setCollisionLayerValue(32, true)
    other.monitorable = false
    game.step(2)
    expect(take()).toBe('eye-blind eye+wall')
    wall.getChild(0).disabled = true
    game.step()
    expect(take()).toBe('eye-wall')
  })

  test.each([500, 0])('a handler that reparents the player %i px away causes no second entry', async (distance) => {
    const { game, scene, put, listen, take } = await setUpWorld({ gravity: v(0, 0) })
    const room = scene.add(new Node2D())
    const door = listen(put(new Area2D({ name: 'door' }), box(50)))
    const player = put(new RigidBody2D({ name: 'player' }), box(10))
    door.bodyEntered.connect(() => {
      player.reparent(room)
      player.x += distance
    })
    game.step(11)
    expect(take()).toBe(distance ? 'door+player door-player' : 'door+player')
    expect(door.overlapsBody(player)).toBe(!distance)
  })

  test('handlers may free, add, query, push and throw', async () => {
    const { game, tree, put, listen, take } = await setUpWorld({ gravity: v(0, 0) })
    const trigger = listen(put(new Area2D({ name: 'trigger', collisionMask: 2 }), box(100)))
    const rock = put(new RigidBody2D({ name: 'rock', collisionLayer: 3 }), circle(20))
    const doomed = []
    const pieces = []
    trigger.bodyExited.connect((body) => doomed.push(body.x))
    rock.bodyEntered.connect(() => {
      doomed.push(rock.isQueuedForDeletion)
      if (rock.isQueuedForDeletion) throw new Error('second hit')
      rock.queueFree()
      pieces.push(...[-200, 200].map((y) => put(new RigidBody2D({ y }), circle(5))))
      for (const found of tree.physics.intersectShape(box(10, 500), v(0, 0))) found.applyImpulse(v(60, 0))
    })
    for (const side of [-1, 1]) put(new RigidBody2D({ x: side * 40, linearVelocity: v(side * -120, 0) }), circle(2))
    expect(() => game.step(20)).toThrow('second hit')
    game.step(60)
    expect(doomed).toEqual([false, true, expect.closeTo(0, 0)])
    expect(take()).toBe('trigger+rock trigger-rock')
    for (const piece of pieces) expect(piece.x).toBeGreaterThan(59)
  })

  test('a contact is signalled once, however the body is rebuilt', async () => {
    const { game, put, floor, listen, take } = await setUpWorld()
    const ground = floor(10)
    const crate = put(new RigidBody2D({ name: 'crate' }), box(20))
    game.step(200)
    listen(crate)
    game.step(2)
    crate.collisionMask = 3
    game.step(200)
    expect(crate.getCollidingBodies()).toEqual([ground])
    crate.linearVelocity = v(0, -300)
    game.step(10)
    expect(take()).toBe('crate+floor crate-floor')
  })

  test('a character and the area that it carries cross triggers at full speed', async () => {
    const { game, put, floor, listen, take } = await setUpWorld()
    floor(10.08, { collisionLayer: 2 })
    listen(put(new Area2D({ name: 'coin', x: 100, collisionLayer: 0 }), circle(8)))
    put(new Area2D({ name: 'cloud', x: 200, y: -100 }), circle(8))
    const hero = put(new Walker({ name: 'hero', collisionMask: 3 }).walk(300), box(20))
    listen(hero.add(shaped(new Area2D({ name: 'kite', y: -100 }), circle(8))))
    game.step(60)
    expect(hero.x).toBeCloseTo(300)
    expect(take()).toBe('coin+hero coin-hero kite+cloud kite-cloud')
  })

  test.each(seeds(12))('random edits from handlers keep signals paired and repeatable, seed %i', async (seed) => {
    const play = async () => {
      const { game, tree, scene, floor } = await setUpWorld()
      const random = new Random(seed)
      const history = []
      const inside = new Map()
      const parents = [scene, scene.add(new Node2D()), scene.add(new Node2D({ rotation: 1, scale: v(-1, 1) }))]
      const nodes = []
      const place = () => v(random.range(-80, 80), random.range(-80, 80))
      let budget = 0
      const spawn = () => {
        const kind = random.pick([RigidBody2D, RigidBody2D, Area2D, Area2D, StaticBody2D, AnimatableBody2D, Walker])
        const node = shaped(
          new kind({ name: `n${nodes.length}`, position: place() }),
          random.pick([box(30), circle(15)]),
        )
        inside.set(node, new Set())
        for (const [signal, isEntry] of [
          ['bodyEntered', true],
          ['areaEntered', true],
          ['bodyExited', false],
          ['areaExited', false],
        ]) {
          node[signal]?.connect((other) => {
            expect([inside.get(node).has(other), other.isFreed]).toEqual([!isEntry, false])
            inside.get(node)[isEntry ? 'add' : 'delete'](other)
            history.push(`${nodes.indexOf(node)} ${signal} ${nodes.indexOf(other)}`)
            edit(node, other)
          })
        }
        nodes.push(random.pick(parents).add(node))
      }
      const edit = (...busy) => {
        const live = nodes.filter((node) => !node.isFreed)
        if (budget-- <= 0 || live.length === 0) return
        const [node, other] = [random.pick(live), random.pick(live)]
        const isSolid = (body) => !(body instanceof Area2D)
        random.pick([
          spawn,
          spawn,
          () => node.queueFree(),
          () => busy.includes(node) || node.free(),
          () => (node.position = place()),
          () => (node.collisionMask = random.pick([1, 2, 3])),
          () => (node.processMode = random.pick(['inherit', 'inherit', 'disabled'])),
          () => (node.getChild(0).scale = v(random.range(0.5, 2), 1)),
          () => busy.includes(node) || node.reparent(random.pick(parents)),
          () => (parents[1].position = place()),
          () => node.applyImpulse?.(place(), v(1, 1)),
          () => node instanceof RigidBody2D && (node.freeze = !node.freeze),
          () =>
            node !== other &&
            isSolid(node) &&
            isSolid(other) &&
            scene.add(new PinJoint2D({ nodeA: node, nodeB: other })),
          () => history.push(tree.physics.intersectShape(circle(40), place()).map((found) => nodes.indexOf(found))),
        ])()
      }
      floor(100)
      for (let i = 0; i < 20; i++) spawn()
      trace(game, 60, () => {
        budget = 6
        edit()
      })
      budget = 0
      game.step()
      for (const area of nodes.filter((node) => node instanceof Area2D && !node.isFreed && node.canProcess)) {
        expect(new Set([...area.getOverlappingBodies(), ...area.getOverlappingAreas()])).toEqual(inside.get(area))
        const found = tree.physics.intersectPoint(area.globalPosition, {
          collideWithAreas: true,
          collisionMask: area.collisionMask,
          exclude: [area],
        })
        for (const node of found) expect(inside.get(area).has(node)).toBe(true)
      }
      return [history, nodes.filter((node) => !node.isFreed).map((node) => node.position)]
    }
    const first = await play()
    expect(first[0].length).toBeGreaterThan(20)
    expect(await play()).toEqual(first)
  })
})

describe('queries', () => {
  test('see what was just added, moved, reshaped and removed', async () => {
    const { tree, scene } = await setUpWorld()
    const top = scene.add(new Node2D())
    const wall = top.add(new Node2D()).add(shaped(new StaticBody2D({ x: 1000 }), box(20, 200)))
    const ray = () => tree.physics.intersectRay(v(0, 0), v(2000, 0))
    expect(ray()).toEqual({
      collider: wall,
      shape: wall.getChild(0),
      position: v(990, 0),
      normal: v(-1, 0),
      fraction: expect.closeTo(0.495),
    })
    for (const [move, x] of [
      [() => (wall.x = 500), 490],
      [() => (top.x = 100), 590],
      [() => (wall.getChild(0).x = 5), 595],
      [() => (top.scale = v(2, 2)), 1090],
      [() => (wall.topLevel = true), 495],
      [() => (wall.rotationDegrees = 90), 400],
    ]) {
      move()
      expect(ray().position.x).toBeCloseTo(x)
    }
    wall.free()
    expect(ray()).toBeNull()
  })

  test('filter by mask, kind and exclusion', async () => {
    const { tree, put } = await setUpWorld()
    const [a, b] = [1, 2].map((collisionLayer) => put(new StaticBody2D({ collisionLayer }), circle(10)))
    const area = put(new Area2D(), box(10))
    const at = (options) => tree.physics.intersectPoint(v(1, 1), options)
    expect([at({}), at({ collisionMask: 2 }), at({ exclude: [b], collideWithAreas: true })]).toEqual([
      [a, b],
      [b],
      [a, area],
    ])
    expect(tree.physics.intersectPoint(v(8, 8))).toEqual([])
  })

  test('cast shapes, and rays from inside', async () => {
    const { tree, put, scene } = await setUpWorld()
    const ground = put(new StaticBody2D({ y: 100 }), new WorldBoundaryShape2D())
    const hit = tree.physics.castShape(circle(10), v(0, 0), v(180, 180))
    expect([hit.fraction, hit.position.x, hit.position.y, hit.normal.y]).toEqual(
      [0.5, 90, 100, -1].map((n) => expect.closeTo(n)),
    )
    const corner = scene.add(new StaticBody2D())
    corner.add(new CollisionPolygon2D({ polygon: [v(0, 0), v(10, 0), v(10, 40), v(50, 40), v(50, 50), v(0, 50)] }))
    expect(tree.physics.intersectPoint(v(30, 20))).toEqual([])
    expect(tree.physics.intersectRay(v(8, 5), v(8, 500)).collider).toBe(ground)
    expect(tree.physics.intersectRay(v(8, 5), v(8, 500), { hitFromInside: true })).toMatchObject({
      collider: corner,
      position: v(8, 5),
    })
  })

  test('a ray node follows its parent, and overlooks it', async () => {
    const { put, floor } = await setUpWorld()
    const ground = floor(60)
    const body = put(new StaticBody2D(), box(10), { y: 20 })
    const ray = body.add(new RayCast2D())
    expect(ray.isColliding).toBe(false)
    body.y = 20
    expect(ray.getHit()).toMatchObject({ collider: ground, position: v(0, 60) })
  })
})
