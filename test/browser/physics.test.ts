import { expect } from 'vitest'
import { test } from '../support/browser.ts'

test('the debug drawing outlines shapes where they have come to rest', async ({ page }) => {
  await page.evaluate(() => loadEntry('physics'))
  const lit = await page.evaluate(async () => {
    const { v } = engine
    const canvas = document.body.appendChild(document.createElement('canvas'))
    const game = await engine.startGame({ canvas, autoRun: false, modules: [physics.physics()] })
    const put = (body, shape, options?) => game.scene.add(body).add(new physics.CollisionShape2D({ shape, ...options }))
    const box = (width, height) => new physics.RectangleShape2D({ size: v(width, height) })
    put(new physics.StaticBody2D({ y: 600.5 }), new physics.WorldBoundaryShape2D())
    put(new physics.RigidBody2D({ x: 200.5, y: 500 }), box(100, 100))
    put(new physics.RigidBody2D({ x: 400, y: 500 }), new physics.CircleShape2D({ radius: 40 }))
    put(new physics.CharacterBody2D({ x: 600.5, y: 500 }), new physics.CapsuleShape2D({ radius: 30, height: 140 }))
    put(new physics.Area2D({ x: 800.5, y: 500 }), box(100, 100))
    put(new physics.StaticBody2D({ x: 1000, y: 400, rotation: 0.3 }), box(160, 10), { oneWayCollision: true })
    game.step(60)
    game.scene.add(new physics.PhysicsDebugDraw2D())
    game.step()
    const pixels = readPixels(canvas)
    const places = [v(50, 600), v(150, 590), v(630, 500), v(750, 500), v(200, 550), v(150, 460)]
    return places.map(({ x, y }) => Math.max(...pixels.at(x, y).slice(0, 3)) > 100)
  })
  expect(lit).toEqual([true, true, true, true, false, false])
})

test('where wasm is forbidden, characters walk, and a game with a rigid body names the directive', async ({ page }) => {
  await page.evaluate(() => loadEntry('physics'))
  const [x, error] = await page.evaluate(async () => {
    const policy = { httpEquiv: 'content-security-policy', content: "script-src 'self'" }
    document.head.append(Object.assign(document.createElement('meta'), policy))
    // Playwright's scripts are exempt from the policy, but the tasks that they start are not.
    await new Promise((resolve) => setTimeout(resolve))
    const game = await engine.startGame({ autoRun: false, modules: [physics.physics()] })
    const [wall, hero] = [new physics.StaticBody2D({ x: 50 }), new physics.CharacterBody2D()]
    for (const body of [wall, hero])
      game.scene.add(body).add(new physics.CollisionShape2D({ shape: new physics.CircleShape2D() }))
    hero.moveAndCollide(engine.v(100, 0))
    class Yard extends engine.Scene {
      crate = this.add(new physics.RigidBody2D())
    }
    const start = engine.startGame({ autoRun: false, main: Yard, modules: [physics.physics()] })
    return [hero.x, await start.catch(({ code, message }) => ({ code, message }))]
  })
  expect(x).toBeCloseTo(29.92)
  expect(error).toEqual({ code: 'WASM_UNAVAILABLE', message: expect.stringContaining("'wasm-unsafe-eval'") })
})
