import { Camera2D, createGame, Node2D, rect, v } from 'ironbark'
import { expect, onTestFinished, test } from 'vitest'

async function rig(options = {}, Hero = Node2D) {
  const game = await createGame({ viewport: { width: 400, height: 200 } })
  onTestFinished(() => game.destroy())
  const hero = game.scene.add(new Hero())
  const camera = hero.add(new Camera2D(options))
  const { viewport } = game.tree
  game.step()
  return { game, hero, camera, viewport, center: () => viewport.screenToWorld(v(200, 100)) }
}

test('centres on its parent, with offset, zoom and rotation', async () => {
  const { hero, viewport, center } = await rig({ offset: v(10, 0), zoom: v(2, 4), rotation: Math.PI / 2 })
  hero.position = v(50, 60)
  expect(center().round()).toEqual(v(60, 60))
  expect(viewport.worldToScreen(v(55, 70)).round()).toEqual(v(220, 120))
})

test('follows a target, and stays where that was freed', async () => {
  const { game, camera, center } = await rig()
  const bird = (camera.followTarget = game.scene.add(new Node2D({ x: 30, y: 40 })))
  game.step()
  bird.free()
  game.step()
  expect([center(), camera.followTarget]).toEqual([v(30, 40), null])
})

test('limits hold the edges of the view at any zoom, and centre a view that is too large', async () => {
  const { hero, camera, viewport, center } = await rig({ limits: rect(0, 0, 1000, 300), zoom: 2 })
  expect(viewport.screenToWorld(v(0, 0)).length()).toBe(0)
  hero.position = v(5000, 5000)
  expect(viewport.screenToWorld(v(400, 200))).toEqual(v(1000, 300))
  camera.zoom = 0.5
  expect(center()).toEqual(v(600, 150))
})

test('the view moves only when the camera pushes the dead zone', async () => {
  const { game, hero, center } = await rig({ deadZone: v(100, 40) })
  const seen = [50, 80, 0, -30].map((x) => ((hero.x = x), game.step(), center().x))
  expect(seen).toEqual([0, 30, 30, 20])
})

test.each([30, 60, 144])('smoothing takes the same path at %d frames a second', async (rate) => {
  class Runner extends Node2D {
    speed = 0
    process(dt) {
      this.y += this.speed * dt
    }
  }
  const { game, hero, center } = await rig({ smoothing: 0.5 }, Runner)
  Object.assign(hero, { x: 100, speed: 200 })
  for (let frame = 0; frame < rate; frame++) game.advance(1 / rate)
  expect(center().x).toBeCloseTo(100 * (1 - Math.exp(-2)), 6)
  expect(center().y).toBeCloseTo(200 - 100 * (1 - Math.exp(-2)), 6)
})

test('smoothing stands still in a pause, and can be skipped', async () => {
  const { game, hero, camera, center } = await rig({ smoothing: 1 })
  hero.x = 100
  game.tree.paused = true
  game.step(10)
  expect(center().x).toBe(0)
  camera.resetSmoothing()
  expect(center().x).toBe(100)
})

test('a disabled camera hands over the view', async () => {
  const { game, camera, viewport } = await rig()
  const spare = game.scene.add(new Camera2D({ enabled: false }))
  camera.enabled = false
  expect(viewport.camera).toBe(null)
  camera.enabled = true
  spare.makeCurrent()
  expect([spare.enabled, spare.isCurrent]).toEqual([true, true])
  spare.free()
  expect(viewport.camera).toBe(camera)
})

test.for(['process', 'physicsProcess'])(
  'in process, viewCenter is what the frame draws of a move in %s',
  async (pass) => {
    const { game, hero, camera } = await rig({ smoothing: 0.2, deadZone: v(4, 4) })
    hero[pass] = (dt) => void (hero.x += 300 * dt)
    hero.setProcess(true)
    hero.setPhysicsProcess(true)
    let seen
    game.scene.add(Object.assign(new Node2D(), { process: () => void (seen = camera.viewCenter.x) }))
    for (let frame = 0; frame < 20; frame++) {
      game.advance(1 / 90)
      expect(seen).toBe(camera.viewCenter.x)
    }
    expect(seen).toBeGreaterThan(10)
  },
)
