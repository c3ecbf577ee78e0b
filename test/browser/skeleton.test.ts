import type { Page } from 'playwright-core'
import { expect } from 'vitest'
import { test } from '../support/browser.ts'

declare global {
  var rig: Awaited<ReturnType<typeof setUp>>
}

/** Runs in the page: a 200 x 200 game, and a model with a morphing textured arm, a smooth polygon and a sprite. */
async function setUp() {
  const { v, Bone2D, Mesh2D, Node2D, Polygon2D, Skeleton2D, Sprite2D } = engine
  const canvas = document.body.appendChild(document.createElement('canvas'))
  canvas.style.cssText = 'width: 200px; height: 200px'
  const viewport = { width: 200, height: 200, background: '#000' }
  const game = await engine.startGame({ main: engine.Scene, canvas, viewport, autoRun: false })
  const atlas = new OffscreenCanvas(32, 32)
  const context = atlas.getContext('2d')!
  for (const [i, color] of ['#f00', '#0f0', '#00f', '#ff0'].entries()) {
    context.fillStyle = color
    context.fillRect(i * 8, 0, 8, 32)
  }
  const page = engine.Texture.fromImage(atlas)
  const texture = page.region(engine.rect(0, 0, 16, 16))
  const vertices = [0, 1].flatMap((row) => [0, 40, 80].map((x) => v(x, row * 20 - 10)))
  const bones = { Arm: [1, 0.5, 0, 1, 0.5, 0], 'Arm/Hand': [0, 0.5, 1, 0, 0.5, 1] }
  const mesh = new engine.MeshData({
    vertices,
    uv: vertices.map(({ x, y }) => v(x / 80, y / 20 + 0.5)),
    triangles: [0, 1, 3, 3, 1, 4, 1, 2, 4, 4, 2, 5],
    morphs: { flex: vertices.map(({ y }) => v(0, y)) },
    bones,
  })
  const library = new engine.AnimationLibrary({
    rest: { tracks: { 'Skeleton/Arm:rotation': [[0, 0]] } },
    bend: {
      tracks: {
        'Skeleton/Arm:rotation': [
          [0, -0.6],
          [1, 0.4],
        ],
        'Skeleton/Arm/Hand:rotation': [
          [0, 0.1],
          [1, 1.2],
        ],
        'Skin:morphs:flex': [
          [0, 0],
          [1, 1],
        ],
        'Trim:alpha': [
          [0, 1],
          [1, 0.4],
        ],
      },
    },
  })
  function model() {
    const root = new Node2D()
    const skeleton = '../Skeleton'
    root.add(new Mesh2D({ name: 'Skin', mesh, texture, skeleton }))
    const polygons = [
      [0, 1, 4, 3],
      [1, 2, 5, 4],
    ]
    root.add(new Polygon2D({ name: 'Trim', polygon: vertices, polygons, bones, skeleton, y: 35, color: '#0ff' }))
    const arm = root.add(new Skeleton2D({ name: 'Skeleton' })).add(new Bone2D({ name: 'Arm' }))
    const hand = arm.add(new Bone2D({ name: 'Hand', x: 40 }))
    hand.add(new Sprite2D({ texture: page.region(engine.rect(16, 0, 16, 16)), x: 50, flipH: true }))
    return root
  }
  const work = { draws: 0, bytes: 0 }
  const gl = canvas.getContext('webgl2') as any
  for (const name of ['drawElementsInstanced', 'bufferData', 'texImage2D', 'texSubImage2D']) {
    const original = gl[name].bind(gl)
    gl[name] = (...args: any[]) => {
      if (name.startsWith('draw')) work.draws++
      else work.bytes += args.find((arg) => arg?.byteLength)?.byteLength ?? 0
      original(...args)
    }
  }
  function live(time: number, place: object = { x: 50, y: 70 }) {
    const root = game.scene.add(Object.assign(model(), place))
    const player = root.add(new engine.AnimationPlayer({ library, autoplay: 'bend', speedScale: 0 }))
    player.seek(time)
    return { root, player }
  }
  function shot() {
    work.draws = work.bytes = 0
    game.step()
    return readPixels(canvas)
  }
  const baked = new engine.BakedAnimation({ model, library, frameRate: 10 })
  return { game, scene: game.scene, mesh, texture, baked, work, live, shot }
}

const start = (page: Page) => page.evaluate(`(${String(setUp)})().then((stage) => void (globalThis.rig = stage))`)

test('live and baked agree in pixels at the baked frames', async ({ page }) => {
  await start(page)
  const results = await page.evaluate(() =>
    [0, 0.3, 0.7, 1].map((animationTime) => {
      const place = { x: 50, y: 70, scale: engine.v(1.3, 0.9), rotation: 0.1, modulate: '#fcc' }
      const { root } = rig.live(animationTime, place)
      const live = rig.shot()
      root.free()
      const options = { ...place, baked: rig.baked, animation: 'bend', animationTime, speedScale: 0 }
      const double = rig.scene.add(new engine.BakedMesh2D(options))
      const differing = rig.shot().countDifferences(live, 3)
      double.free()
      return { lit: 40_000 - live.count([0, 0, 0]), differing }
    }),
  )
  for (const { lit, differing } of results) {
    expect(lit).toBeGreaterThan(3000)
    expect(differing).toBeLessThan(4)
  }
})

test('the GPU puts vertices where getDeformedVertices says, far from the origin', async ({ page }) => {
  await start(page)
  const { lit, differing } = await page.evaluate(() => {
    rig.scene.add(new engine.Camera2D({ x: 1e9 + 50, y: 30 }))
    const { root, player } = rig.live(0, { x: 1e9 })
    rig.shot()
    player.seek(0.8)
    const live = rig.shot()
    const skin = root.getNode('Skin', engine.Mesh2D)
    const { uv, triangles } = rig.mesh
    skin.mesh = new engine.MeshData({ vertices: skin.getDeformedVertices(), uv, triangles })
    player.free()
    return { lit: live.count([255, 0, 0]), differing: rig.shot().countDifferences(live, 3) }
  })
  expect(lit).toBeGreaterThan(500)
  expect(differing).toBeLessThan(4)
})

test('a character off the screen is not skinned, until a limb reaches in', async ({ page }) => {
  await start(page)
  const { away, red } = await page.evaluate(() => {
    const { root, player } = rig.live(0, { x: -2000, y: 100 })
    rig.shot()
    player.seek(0.5)
    rig.shot()
    const away = { ...rig.work }
    player.free()
    Object.assign(root.getNode('Skeleton/Arm'), { x: 2050, rotation: 0 })
    return { away, red: rig.shot().count([255, 0, 0]) }
  })
  expect(away).toEqual({ draws: 0, bytes: 0 })
  expect(red).toBeGreaterThan(500)
})

test('a crowd is one draw call, and detail swaps live for baked', async ({ page }) => {
  await start(page)
  const found = await page.evaluate(() => {
    const { baked, scene } = rig
    const crowd = Array.from({ length: 50 }, (_, i) =>
      scene.add(
        new engine.BakedMesh2D({ baked, x: i, y: 70, animation: 'bend', animationTime: i / 50, speedScale: 0 }),
      ),
    )
    rig.shot()
    const { draws } = rig.work
    for (const [i, member] of crowd.entries()) if (i !== 30) member.free()
    const last = rig.shot()
    crowd[30].free()
    const { root, player } = rig.live(0.6, {})
    const levels = scene.add(new engine.LevelOfDetail2D({ x: 30, y: 70, thresholds: [50] }))
    root.reparent(levels)
    root.position = engine.v(0, 0)
    levels.add(new engine.BakedMesh2D({ baked, followedPlayer: player }))
    root.getNode('Trim', engine.Polygon2D).blendMode = 'add'
    const drawsAt = (diameter: number) => {
      levels.diameter = diameter
      rig.shot()
      return rig.work.draws
    }
    return { draws, near: drawsAt(100), far: drawsAt(10), differing: rig.shot().countDifferences(last, 3) }
  })
  expect(found).toEqual({ draws: 1, near: 2, far: 1, differing: 0 })
})

test('a batch that is patched frame by frame draws what a fresh one does', async ({ page }) => {
  await start(page)
  const differences = await page.evaluate(() => {
    const random = new engine.Random(5)
    const pick = (count: number) => Math.floor(random.float() * count)
    const shape = () => Array.from({ length: 3 + pick(2) }, (_, i) => engine.Vector2.fromAngle(i * 1.6, 4 + pick(6)))
    const group = rig.scene.add(new engine.Node2D())
    const add = () =>
      group.add(new engine.Polygon2D({ polygon: shape(), x: pick(200), y: pick(200), color: pick(1 << 24) }))
    for (let i = 0; i < 1800; i++) add()
    const edits: ((node: InstanceType<typeof engine.Polygon2D>) => unknown)[] = [
      (node) => (node.x = pick(200)),
      (node) => (node.rotation += 1),
      (node) => (node.modulate = pick(1 << 24)),
      (node) => (node.polygon = shape()),
      (node) => (node.texture = node.texture ? null : rig.texture),
      (node) => (node.zIndex = pick(2)),
      (node) => node.free(),
      add,
    ]
    rig.shot()
    return edits.map((edit) => {
      for (let i = 0; i < 6; i++) {
        edit(group.getChild(pick(group.childCount)) as never)
        rig.game.step()
      }
      const patched = rig.shot()
      const first = rig.scene.add(new engine.ColorRect({ zIndex: -1, size: engine.v(1, 1), alpha: 0.001 }))
      const differing = rig.shot().countDifferences(patched)
      first.free()
      rig.game.step()
      return differing
    })
  })
  expect(differences).toEqual(Array(8).fill(0))
})
