import fc from 'fast-check'
import { Camera2D, createGame, Node, Node2D, type Options, rect, v, type Vector2 } from 'ironbark'
import { expect, onTestFinished, test } from 'vitest'
import { everything, own, throughJson } from '../../formats/packed/support.ts'

async function rig(options: Options<Camera2D> = {}, seed = 0) {
  const game = await createGame({ viewport: { width: 400, height: 200 }, seed, modules: [everything()] })
  onTestFinished(() => game.destroy())
  const camera = game.scene.add(new Camera2D(options))
  const { viewport } = game.tree
  game.step()
  const run = (seconds: number, rate = 60) => {
    for (let i = 0; i < Math.round(seconds * rate); i++) game.advance(1 / rate)
  }
  return { game, camera, viewport, run, add: (x: number, y: number) => game.scene.add(new Node2D({ x, y })) }
}

test('a shake keeps to its strength on the screen, dies away, and leaves the camera and the random numbers alone', async () => {
  const { game, camera } = await rig({ zoom: 4 })
  const states = () => [game.tree.rng.state, game.tree.fxRng.state]
  const before = states()
  camera.shake(20, { duration: 1 })
  camera.shake(2, { duration: 0.1 })
  const path = Array.from({ length: 60 }, () => (game.step(), camera.viewCenter.length() * 4))
  expect([Math.max(...path) > 10, Math.max(...path) <= 20, Math.max(...path.slice(45)) < 1.25]).toEqual([
    true,
    true,
    true,
  ])
  expect([path[59], camera.position, camera.offset, states()]).toEqual([0, v(0, 0), v(0, 0), before])
})

test('a shake follows the seed, at any frame rate, and holds in a pause', async () => {
  const viewAt = async (seed: number, rate: number) => {
    const { game, camera, viewport, run } = await rig({}, seed)
    camera.shake(20, { rotation: 0.1 })
    run(0.1, rate)
    const view = viewport.canvasTransform
    game.tree.paused = true
    run(1)
    expect(viewport.canvasTransform).toEqual(view)
    return [view.b, view.tx, view.ty].map((part) => part.toFixed(6))
  }
  expect(await viewAt(1, 30)).toEqual(await viewAt(1, 240))
  expect(await viewAt(1, 30)).not.toEqual(await viewAt(2, 30))
})

test.each([30, 60, 240])('rotation trails the short way, and new limits are eased into, at %d Hz', async (rate) => {
  const { camera, viewport, run } = await rig({ rotation: 3, rotationSmoothing: 0.5 })
  camera.rotation = -3
  run(0.5, rate)
  const turned = 2 * Math.PI - 3 - (2 * Math.PI - 6) / Math.E
  expect(-viewport.canvasTransform.b).toBeCloseTo(Math.sin(turned), 9)

  Object.assign(camera, { rotation: 0, limits: rect(0, 0, 400, 200), limitSmoothing: 0.5 }).resetSmoothing()
  run(0.1, rate)
  camera.limits = rect(400, 0, 400, 200)
  expect(camera.viewCenter).toEqual(v(200, 100))
  run(0.5, rate)
  expect(camera.viewCenter.x).toBeCloseTo(600 - 400 / Math.E, 9)
  camera.resetInterpolation()
  expect(camera.viewCenter).toEqual(v(600, 100))
})

test('framing fits its targets within the zoom bounds and limits, and lets go of those that are freed', async () => {
  const { game, camera, add } = await rig()
  const [a, b] = [add(100, 300), add(800, 300)]
  const view = () => (game.step(), [camera.viewCenter, camera.zoom.x])
  camera.framing = { targets: [a, b], margin: 50, minZoom: 0.1, maxZoom: 1.5 }
  expect(view()).toEqual([v(450, 300), 0.5])
  b.x = 9900
  expect(view()).toEqual([v(5000, 300), 0.1])
  camera.limits = rect(0, 0, 10_000, 800)
  expect(view()).toEqual([v(5000, 400), 0.25])
  camera.limits = null
  b.free()
  expect([view(), camera.framing.targets]).toEqual([[v(100, 300), 1.5], [a]])
  a.free()
  expect(view()).toEqual([v(100, 300), 1.5])
  expect(() => (camera.framing = { targets: [], minZoom: 2, maxZoom: 1 })).toThrow('maxZoom must be at least 2')
})

test('every framed target comes into view, whatever the rotation and dead zone', async () => {
  const { camera, viewport, run, add } = await rig({ smoothing: 0.01, rotationSmoothing: 0.01, deadZone: v(90, 30) })
  const place = fc.integer({ min: -2000, max: 2000 })
  fc.assert(
    fc.property(fc.array(fc.tuple(place, place), { minLength: 1, maxLength: 5 }), fc.nat(62), (places, turn) => {
      const targets = places.map(([x, y]) => add(x, y))
      camera.framing = { targets, margin: 1 }
      camera.rotation = turn / 10
      run(0.4, 30)
      for (const { position } of targets)
        expect(viewport.visibleRect.hasPoint(viewport.worldToScreen(position))).toBe(true)
    }),
    { seed: 17, numRuns: 40 },
  )
})

test('with everything on, process sees the view that is drawn, and framed bodies do not judder', async () => {
  const { game, camera, viewport, run, add } = await rig({
    smoothing: 0.2,
    rotationSmoothing: 0.3,
    limitSmoothing: 0.1,
  })
  const [a, b] = [add(-300, 0), add(300, 0)]
  let seen: Vector2 | undefined
  class Mover extends Node {
    override physicsProcess() {
      a.x++
      b.x++
    }
    override process() {
      seen = viewport.worldToScreen(v(7, 9))
    }
  }
  game.scene.add(new Mover())
  camera.framing = { targets: [a, b] }
  camera.shake(9, { rotation: 0.1 })
  for (let i = 0; i < 10; i++)
    expect((run(1 / 144, 144), viewport.worldToScreen(v(7, 9)).distanceTo(seen!))).toBeLessThan(1e-9)
  run(4, 144)
  const xs = Array.from({ length: 6 }, () => (run(1 / 144, 144), camera.viewCenter.x))
  for (let i = 1; i < xs.length; i++) expect(xs[i] - xs[i - 1]).toBeCloseTo(60 / 144, 4)
})

test('a packed camera goes on shaking, and frames the copies of its targets', async () => {
  const { game, add } = await rig()
  const level = add(0, 0)
  const targets = [own(level, new Node2D()), own(level, new Node2D({ x: 900 }))]
  const camera = own(level, new Camera2D({ framing: { targets } }))
  camera.shake(10)
  game.step(3)
  const copy = game.scene.add(await throughJson(level, game.tree))
  const twin = copy.children[2] as Camera2D
  game.step(3)
  expect([twin.viewCenter, twin.framing!.targets[1] === copy.children[1]]).toEqual([camera.viewCenter, true])
})
