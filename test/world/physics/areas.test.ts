import fc from 'fast-check'
import { Node2D, Random, Rect2, v } from 'ironbark'
import { Area2D, CollisionPolygon2D, StaticBody2D } from 'ironbark/physics'
import { expect, test } from 'vitest'
import { codeOf } from '../../core/scene/support.ts'
import { box, circle, setUpWorld, shaped } from './support.ts'

test.each(['shot', 'its parent', 'target'])('no hit is scored in the step in which %s is queued', async (doomed) => {
  const { game, scene, put, listen, take } = await setUpWorld()
  const carrier = scene.add(new Node2D({ x: -100 }))
  const shot = listen(carrier.add(shaped(new Area2D({ name: 'shot' }), circle(5))))
  const target = listen(put(new Area2D({ name: 'target' }), circle(5)))
  game.step()
  carrier.physicsProcess = () => {
    carrier.x = 0
    ;({ shot, 'its parent': carrier, target })[doomed].queueFree()
  }
  carrier.setPhysicsProcess(true)
  game.step()
  expect(take()).toBe('')
})

test('one that is first asked late knows what came when, and signals only what follows', async () => {
  const { game, put, listen, take } = await setUpWorld()
  const zone = put(new Area2D({ name: 'zone' }), box(100))
  const [late, early, gone] = [500, 0, 0].map((x, i) => put(new StaticBody2D({ name: `b${i}`, x }), box(10)))
  game.step()
  late.x = 0
  game.step()
  gone.free()
  put(new StaticBody2D({ x: 900 }), box(10))
  expect(listen(zone).getOverlappingBodies()).toEqual([early, late])
  early.x = 500
  game.step()
  expect(take()).toBe('zone-b1')
})

test('whichever few or many of a crowd change, each area has just the overlaps that a query finds', async () => {
  const property = fc.asyncProperty(fc.noShrink(fc.nat()), async (seed) => {
    const { game, tree, scene } = await setUpWorld()
    const random = new Random(seed)
    const parents = [scene, scene.add(new Node2D()), scene.add(new Node2D()).add(new Node2D())]
    const place = () => v(random.range(0, 600), random.range(0, 600))
    const bits = () => random.int(0, 7)
    const spawn = () => {
      const area = new Area2D({ position: place(), collisionLayer: bits(), collisionMask: bits() })
      return random.pick(parents).add(shaped(area, random.pick([circle(8), circle(9), box(60, 6), box(150)])))
    }
    const areas = Array.from({ length: 150 }, spawn)
    for (let step = 0; step < 12; step++) {
      for (let edits = random.pick([1, 5, 200]); edits > 0; edits--) {
        const index = random.int(0, areas.length - 1)
        const area = areas[index]
        random.pick([
          () => (area.position = place()),
          () => (area.rotation += 1),
          () => (area.collisionLayer = bits()),
          () => (area.collisionMask = bits()),
          () => area.reparent(random.pick(parents)),
          () => (area.free(), (areas[index] = spawn())),
          () => random.chance(0.1) && (parents[2].parent.x += 20),
        ])()
      }
      game.step()
      const found = areas.map((area) => {
        const { collisionMask, rotation, globalPosition } = area
        const options = { collisionMask, rotation, collideWithAreas: true, exclude: [area] }
        return tree.physics.intersectShape(area.getChild(0).shape, globalPosition, options)
      })
      const names = (list) =>
        list
          .map((area) => areas.indexOf(area))
          .sort()
          .join()
      expect(areas.map((area) => names(area.getOverlappingAreas()))).toEqual(found.map(names))
    }
  })
  await fc.assert(property, { seed: 1, numRuns: 4 })
})

test('a heap of areas that ignore each other is no overlap at all, and past a million overlaps are refused', async () => {
  const { game, put } = await setUpWorld()
  const shape = circle(5)
  const heap = Array.from({ length: 3000 }, () => put(new Area2D({ collisionMask: 2 }), shape))
  game.step()
  for (const area of heap) area.collisionMask = 1
  expect(codeOf(() => game.step())).toBe('TOO_MANY_OVERLAPS')
  for (const area of heap.splice(3)) area.free()
  game.step()
  expect(heap[0].getOverlappingAreas()).toEqual(heap.slice(1))
})

test('pointers hit an area on its shapes, as they move, unless it has a hit area', async () => {
  const { tree, scene } = await setUpWorld()
  const zone = scene.add(shaped(new Area2D({ position: v(100, 100), collisionLayer: 0 }), circle(50)))
  const wedge = zone.add(new CollisionPolygon2D({ x: 100, polygon: [v(0, 0), v(50, 0), v(0, 50)] }))
  zone.clicked.connect(() => {})
  const hits = () =>
    [v(140, 100), v(140, 140), v(210, 110), v(240, 140)].map((point) => tree.input.nodeAt(point) === zone)
  expect(hits()).toEqual([true, false, true, false])
  wedge.position = v(130, 30)
  zone.getChild(0).disabled = true
  expect(hits()).toEqual([false, false, false, true])
  zone.hitArea = new Rect2(0, 30, 50, 50)
  expect(hits()).toEqual([false, true, false, false])
  zone.hitArea = null
  expect(hits()).toEqual([false, false, false, true])
})
