import { v } from 'ironbark'
import { AnimatableBody2D, PinJoint2D, RigidBody2D } from 'ironbark/physics'
import { expect, test } from 'vitest'
import { box, circle, setUpWorld } from './support.ts'

test.each([8, 0.3])('a body that drifts at %d pixels a second goes on', async (speed) => {
  const { game, put } = await setUpWorld({ gravity: v(0, 0) })
  const rock = put(new RigidBody2D({ linearVelocity: v(speed, 0) }), circle(8))
  game.step(600)
  expect(rock.x / (speed * 10)).toBeCloseTo(1, 2)
})

test.each([0.01, 0.5, 100, -400])('a motor keeps a cog turning at %d radians a second', async (speed) => {
  const { game, scene, put } = await setUpWorld()
  const cog = put(new RigidBody2D(), box(30, 10))
  scene.add(new PinJoint2D({ nodeB: cog, motorEnabled: true, motorTargetVelocity: speed }))
  game.step(60)
  const before = cog.rotation
  game.step(180)
  expect((cog.rotation - before) / (speed * 3)).toBeCloseTo(1, 1)
})

test('a damped body and a pile still fall asleep', async () => {
  const { game, put, floor } = await setUpWorld()
  floor()
  const puck = put(new RigidBody2D({ y: -900, gravityScale: 0, linearDamp: 2, linearVelocity: v(50, 0) }), circle(8))
  const pile = Array.from({ length: 6 }, (_, i) => put(new RigidBody2D({ x: i % 2, y: -17 - i * 33 }), box(32)))
  game.step(300)
  expect([puck, ...pile].map(({ sleeping }) => sleeping)).toEqual(Array(7).fill(true))
  expect(puck.x).toBeCloseTo(25, -0.3)
})

test('a small ball rolls at its speed, and a lift carries its load evenly meanwhile', async () => {
  const { game, put, floor } = await setUpWorld()
  floor()
  const ball = put(new RigidBody2D({ x: -3000, y: -4, linearVelocity: v(600, 0), angularVelocity: 150 }), circle(4))
  const lift = put(new AnimatableBody2D({ x: 3000, y: -100 }), box(100, 10))
  const load = put(new RigidBody2D({ x: 3000, y: -115 }), box(20))
  for (let step = 0; step < 120; step++) {
    lift.y -= 1
    game.step()
  }
  expect(ball.linearVelocity.x).toBeCloseTo(600, -1)
  expect(ball.rotation).toBeCloseTo(300, -1)
  expect([load.y - lift.y, load.linearVelocity.y]).toEqual([expect.closeTo(-15, 0), expect.closeTo(-60, 0)])
  expect(() => (ball.angularVelocity = 577)).toThrow('angularVelocity must be from -576 to 576')
})
