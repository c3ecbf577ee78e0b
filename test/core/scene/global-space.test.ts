import fc from 'fast-check'
import { angleDifference, Node, Node2D, Transform2D, v } from 'ironbark'
import { expect, test } from 'vitest'
import { angles, between, expectClose, expectCode, vectors } from '../math/support.ts'
import { setUp } from './support.ts'

/** The global transform by its definition, from the public local ones. */
function expectedOf(node: Node2D): Transform2D {
  const { parent, topLevel, transform } = node
  return parent instanceof Node2D && !topLevel ? expectedOf(parent).mul(transform) : transform
}

const expectSameAngle = (actual, expected) => expect(angleDifference(actual, expected)).toBeCloseTo(0, 9)

const factors = fc.oneof(fc.constantFrom(1, -1), between(0.5, 2))
const scales = fc.oneof(
  factors.map((factor) => v(factor, factor)),
  fc.tuple(factors, factors).map(([x, y]) => v(x, y)),
)
const changes = fc.record(
  {
    position: vectors,
    rotation: fc.oneof(fc.constant(0), angles),
    scale: scales,
    skew: fc.constantFrom(0, 0, 0.4),
    topLevel: fc.constantFrom(false, false, true),
  },
  { requiredKeys: [] },
)
const turns = fc.record({ level: fc.nat(3), change: changes, steps: fc.boolean(), point: vectors, angle: angles })

test('every global is current after any change above it, with or without a frame between', async () => {
  const { game, scene } = await setUp()
  const property = fc.property(fc.array(turns, { maxLength: 12 }), (plan) => {
    const top = scene.add(new Node2D({ x: 500, rotation: 1 }))
    const chain = [top.add(new Node()).add(new Node2D())]
    while (chain.length < 4) chain.push(chain.at(-1)!.add(new Node2D()))
    const node = chain[3]
    for (const { level, change, steps, point, angle } of plan) {
      Object.assign(chain[level], change)
      if (steps) game.step()
      const expected = expectedOf(node)
      expectClose(node.globalTransform, expected)
      expect(node.globalPosition).toEqual(node.globalTransform.origin)
      expectSameAngle(node.globalRotation, expected.rotation)
      expect(Math.abs(node.globalRotation)).toBeLessThanOrEqual(Math.PI)
      expectClose(node.toGlobal(node.toLocal(point)), point)

      node.lookAt(point.add(v(0.5, 0.5)))
      expectSameAngle(expectedOf(node).rotation, expected.origin.angleToPoint(point.add(v(0.5, 0.5))))
      node.globalRotation = angle
      expectSameAngle(expectedOf(node).rotation, angle)
      node.globalPosition = point
      expectClose(expectedOf(node).origin, point)
    }
    top.free()
  })
  fc.assert(property, { seed: 1, numRuns: 80 })
})

test('a parent that has been at the origin is seen to leave it, however and whenever it does', async () => {
  const { game, scene } = await setUp()
  const deeds = {
    step: () => game.step(),
    move: (node) => (node.x += 3),
    turn: (node) => (node.rotation += 1),
    tween: (node) => node.createTween().to(node, { y: node.y + 8 }, 0.05),
    reset: (node) => (node.transform = Transform2D.IDENTITY),
    // Only a leaf takes the short cuts through propagation.
    moveAsLeaf(node) {
      const [child] = node.children
      node.remove(child)
      node.y += 5
      game.step()
      node.add(child)
    },
    moveOutside(node) {
      const { parent } = node
      parent.remove(node)
      node.y -= 2
      game.step()
      parent.add(node)
    },
  }
  const plans = fc.array(fc.tuple(fc.constantFrom('step', 'reset', ...Object.keys(deeds)), fc.nat(1), fc.boolean()), {
    size: 'medium',
    maxLength: 20,
  })
  const property = fc.property(plans, (plan) => {
    const top = scene.add(new Node2D())
    const parents = [top, top.add(new Node2D())]
    const node = parents[1].add(new Node2D({ x: 7, y: 9 }))
    for (const [deed, level, steps] of [['step', 0, false], ...plan] as const) {
      deeds[deed](parents[level])
      if (steps) game.step()
      expectClose(node.globalPosition, expectedOf(node).origin)
    }
    top.free()
  })
  fc.assert(property, { seed: 1, numRuns: 80 })
})

test('more turned parents than the kernel remembers keep their own axes', () => {
  const children = Array.from({ length: 600 }, (_, i) => new Node2D({ rotation: i }).add(new Node2D({ x: 10 })))
  for (const child of [...children, ...children]) expectClose(child.globalPosition, expectedOf(child).origin)
})

test('a global rotation reads back exactly under parents that only move and grow', () => {
  const node = new Node2D({ x: 3, scale: v(2, 2) }).add(new Node2D())
  for (const angle of [0, 0.1, 1, -2.9, Math.PI]) {
    node.globalRotation = angle
    expect([node.rotation, node.globalRotation]).toEqual([angle, angle])
  }
})

test('a parent of no area refuses a global position or angle, and nothing changes', () => {
  const node = new Node2D({ scale: v(0, 0) }).add(new Node2D({ x: 3, rotation: 1 }))
  expectCode(() => (node.globalPosition = v(1, 1)), 'SINGULAR_TRANSFORM')
  expectCode(() => (node.globalRotation = 2), 'SINGULAR_TRANSFORM')
  expectCode(() => node.lookAt(v(1, 1)), 'SINGULAR_TRANSFORM')
  expect([node.x, node.rotation]).toEqual([3, 1])
})

test('a global that is no finite number is refused', () => {
  const node = new Node2D({ rotation: 1 }).add(new Node2D())
  for (const bad of [NaN, Infinity]) {
    expectCode(() => (node.globalPosition = v(bad, 0)), 'NOT_FINITE')
    expectCode(() => (node.globalRotation = bad), 'NOT_FINITE')
  }
})
