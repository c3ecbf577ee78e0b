import { Random, Rect2, TileMapLayer, TileSet, v } from 'ironbark'
import { RigidBody2D } from 'ironbark/physics'
import { expect, test } from 'vitest'
import { picture } from '../../graphics/tilemap/support.ts'
import { circle, setUpWorld, trace } from './support.ts'

async function setUpBalls() {
  const world = await setUpWorld({ gravity: v(0, 0) })
  const launch = (position, linearVelocity) =>
    world.put(new RigidBody2D({ position, linearVelocity, bounce: 1, friction: 0, linearDamp: 0 }), circle(6))
  return { ...world, launch }
}

test.each([1, 2, 3])('fast balls keep their energy, and stay in a pen of tiles (seed %i)', async (seed) => {
  const { game, scene, launch } = await setUpBalls()
  const tileSet = new TileSet({ tileSize: 16 })
  const pen = scene.add(new TileMapLayer({ tileSet }))
  pen.fillCells(new Rect2(-1, -1, 22, 22), tileSet.addTile(picture(16), { collision: true }))
  pen.fillCells(new Rect2(0, 0, 20, 20), null)
  const random = new Random(seed)
  const balls = Array.from({ length: 12 }, (_, i) =>
    launch(v(40 + (i % 4) * 70, 50 + (i >> 2) * 90), random.direction().mul(8000)),
  )
  const energies = trace(game, 300, () => balls.reduce((sum, ball) => sum + ball.linearVelocity.lengthSquared(), 0))
  expect(Math.max(...energies) / (12 * 8000 ** 2)).toBeLessThan(1.1)
  expect(balls.filter((ball) => !new Rect2(0, 0, 320, 320).hasPoint(ball.position))).toEqual([])
  // Walls alone would leave each at its first speed.
  expect(Math.min(...balls.map((ball) => ball.linearVelocity.length()))).toBeLessThan(6000)
})

test.each([
  [0, -8000],
  [12.5, 8000],
])('two that meet in their first step bounce, and a near miss goes on (%d px apart)', async (apart, speed) => {
  const { game, launch } = await setUpBalls()
  const [first, second] = [launch(v(0, 0), v(8000, 0)), launch(v(100, apart), v(-8000, 0))]
  game.step(3)
  expect([first.linearVelocity.x, second.linearVelocity.x]).toEqual([speed, -speed].map((x) => expect.closeTo(x, -1)))
})

test('fast bodies that nudge each other lose no ground', async () => {
  const { game, launch } = await setUpBalls()
  const [behind, ahead] = [launch(v(0, 0), v(6030, 0)), launch(v(15.1, 0), v(5970, 0))]
  game.step(10)
  expect(behind.x + ahead.x).toBeCloseTo(2015.1, 0)
})
