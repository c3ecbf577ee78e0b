import type { Page } from 'playwright-core'
import { expect } from 'vitest'
import { test } from '../support/browser.ts'
import type { Pixels } from '../support/pixels.ts'

declare global {
  var shapes: Awaited<ReturnType<typeof setUp>>
}

const RED = [255, 0, 0, 255]
const GREEN = [0, 255, 0, 255]
const BLUE = [0, 0, 255, 255]
const WHITE = [255, 255, 255, 255]
const BLACK = [0, 0, 0, 255]
const near = (color: number[]) => color.map((value) => expect.closeTo(value, -1))

/** Runs in the page: a 200 x 200 game, and a 16 px tile, red on the left and green on the right, in a blue atlas. */
async function setUp() {
  const canvas = document.body.appendChild(document.createElement('canvas'))
  canvas.style.cssText = 'width: 200px; height: 200px'
  const viewport = { width: 200, height: 200, background: '#000' }
  const game = await engine.startGame({ main: engine.Scene, canvas, viewport, autoRun: false })
  const atlas = new OffscreenCanvas(32, 32)
  const context = atlas.getContext('2d')!
  for (const [color, x, y, width, height] of [
    ['#00f', 0, 0, 32, 32],
    ['#f00', 8, 8, 8, 16],
    ['#0f0', 16, 8, 8, 16],
  ] as const) {
    context.fillStyle = color
    context.fillRect(x, y, width, height)
  }
  const work = { draws: 0, uploads: 0 }
  const gl = canvas.getContext('webgl2') as any
  for (const name of [
    'drawArraysInstanced',
    'drawElementsInstanced',
    'bufferData',
    'bufferSubData',
    'texImage2D',
    'texSubImage2D',
  ]) {
    const original = gl[name].bind(gl)
    gl[name] = (...args: unknown[]) => (work[name.startsWith('draw') ? 'draws' : 'uploads']++, original(...args))
  }
  const stage = {
    game,
    scene: game.scene,
    tile: engine.Texture.fromImage(atlas).region(engine.rect(8, 8, 16, 16)),
    points: (...numbers: number[]) => numbers.flatMap((x, i) => (i % 2 ? [] : [engine.v(x, numbers[i + 1])])),
    work,
    shot(): Pixels {
      work.draws = work.uploads = 0
      game.step()
      return readPixels(canvas)
    },
    probe(...numbers: number[]) {
      const pixels = stage.shot()
      return stage.points(...numbers).map(({ x, y }) => pixels.at(x, y))
    },
  }
  return stage
}

async function open(page: Page) {
  await page.evaluate(`(${setUp.toString()})().then((stage) => void (globalThis.shapes = stage))`)
}

test('polygons are concave, tiled from an atlas, and coloured by corner', async ({ page }) => {
  await open(page)
  const seen = await page.evaluate(() => {
    const { scene, points, tile, probe } = shapes
    scene.add(
      new engine.Polygon2D({ polygon: points(0, 0, 50, 0, 50, 20, 20, 20, 20, 50, 0, 50), color: '#00f', x: 10 }),
    )
    scene.add(new engine.Polygon2D({ polygon: points(0, 0, 0, 40, 64, 40, 64, 0), texture: tile, x: 100 }))
    const vertexColors = ['#f00', '#00f', '#00f', '#f00']
    scene.add(new engine.Polygon2D({ polygon: points(0, 0, 101, 0, 101, 40, 0, 40), vertexColors, y: 100 }))
    return [
      probe(10, 49, 9, 49, 59, 19, 40, 30),
      probe(100, 0, 107, 5, 108, 5, 115, 15, 116, 16, 163, 39),
      probe(50, 120),
    ]
  })
  expect(seen).toEqual([
    [BLUE, BLACK, BLUE, BLACK].map(near),
    [RED, RED, GREEN, GREEN, RED, GREEN].map(near),
    [near([128, 0, 128, 255])],
  ])
})

test('lines have joints, caps, gradients and textures, and do not overlap themselves', async ({ page }) => {
  await open(page)
  const seen = await page.evaluate(() => {
    const { scene, points, tile, probe } = shapes
    const bend = { points: points(20, 20, 60, 20, 60, 60), width: 20 }
    scene.add(new engine.Line2D({ ...bend, defaultColor: '#ffffff80', beginCapMode: 'box' }))
    scene.add(new engine.Line2D({ ...bend, x: 100, jointMode: 'round', endCapMode: 'round' }))
    const gradient = new engine.Gradient(['#f00', '#0f0', '#00f'])
    scene.add(new engine.Line2D({ points: points(0, 100, 200, 100), gradient }))
    scene.add(new engine.Line2D({ points: points(0, 150, 200, 150), width: 32, texture: tile }))
    return [
      probe(11, 11, 69, 10, 55, 25, 60, 60),
      probe(168, 11, 165, 15, 160, 68, 168, 68),
      probe(0, 100, 100, 100, 8, 150, 24, 150, 40, 150),
    ]
  })
  const grey = [128, 128, 128, 255]
  expect(seen).toEqual(
    [
      [grey, grey, grey, BLACK],
      [BLACK, WHITE, WHITE, BLACK],
      [RED, GREEN, RED, GREEN, RED],
    ].map((row) => row.map(near)),
  )
})

test('every vector shape covers its true area, with smooth edges at any scale', async ({ page }) => {
  await open(page)
  const ratios = await page.evaluate(() => {
    const { v, rect } = engine
    const [fill, stroke] = ['#fff', '#fff']
    const cases: [(pen: import('ironbark').Pen) => void, number][] = [
      [(pen) => pen.circle(v(0, 0), 20, { fill }), 400 * Math.PI],
      [(pen) => pen.circle(v(0, 0), 20, { stroke, width: 2 }), 80 * Math.PI],
      [(pen) => pen.arc(v(0, 0), 20, 0, -2, { fill }), 400],
      [(pen) => pen.arc(v(0, 0), 20, 1, 4, { stroke, width: 3 }), 180],
      [(pen) => pen.rect(rect(-15, -10, 30, 20), { fill, stroke, width: 6 }), 36 * 26],
      [(pen) => pen.roundedRect(rect(-15, -10, 30, 20), 99, { fill }), 200 + 100 * Math.PI],
      [(pen) => pen.polygon(shapes.points(0, 0, 20, -10, 10, 0, 20, 10), { fill }), 100],
      [(pen) => pen.line(v(-20, 0), v(20, 0), { stroke, width: 0.5 }), 20],
    ]
    return cases.flatMap(([draw, area]) =>
      [1, 4].map((scale) => {
        const node = shapes.scene.add(new engine.Drawing2D({ x: 100, y: 100, rotation: 0.3, scale: v(scale, scale) }))
        node.draw = draw
        const reds = shapes.shot().data.filter((_, i) => i % 4 === 0)
        node.free()
        const light = [...reds].reduce((sum, red) => sum + red / 255, 0)
        return [light / (area * scale * scale), new Set(reds).size > 10]
      }),
    )
  })
  expect(ratios).toEqual(Array.from({ length: 16 }, () => [expect.closeTo(1, 1), true]))
})

test('meshes batch, cost nothing when still, and keep their order among sprites', async ({ page }) => {
  await open(page)
  const seen = await page.evaluate(() => {
    const { scene, points, tile, probe, work } = shapes
    const polygon = points(0, 0, 10, 0, 10, 10, 0, 10)
    const all = Array.from({ length: 300 }, (_, i) =>
      scene.add(
        new engine.Polygon2D({ polygon, x: (i % 20) * 10, y: Math.floor(i / 20) * 10, texture: i % 2 ? tile : null }),
      ),
    )
    probe()
    const still = [probe(5, 5), { ...work }]
    all[0].position = engine.v(0, 180)
    all[2].modulate = '#00f'
    all[4].polygon = points(0, 0, 2, 0, 0, 2)
    all[6].free()
    const edited = probe(5, 5, 5, 185, 25, 5, 45, 5, 65, 5, 85, 5)
    scene.add(new engine.Sprite2D({ texture: tile, x: 100, y: 180 }))
    scene.add(new engine.Polygon2D({ polygon, x: 100, y: 180, color: '#00f', blendMode: 'add' }))
    scene.add(new engine.Sprite2D({ texture: tile, x: 113, y: 193 }))
    return { still, edited, mixed: probe(102, 182, 107, 187) }
  })
  expect(seen).toEqual({
    still: [[WHITE], { draws: 1, uploads: 0 }],
    edited: [BLACK, WHITE, BLUE, BLACK, BLACK, WHITE],
    mixed: [[0, 255, 255, 255], RED],
  })
})

test('particles are textured, tinted, blended and batched', async ({ page }) => {
  await open(page)
  const seen = await page.evaluate(() => {
    const { scene, tile, probe, work } = shapes
    const still = { amount: 1, gravity: engine.v(0, 0) }
    for (let i = 0; i < 100; i++) scene.add(new engine.Particles2D({ ...still, texture: tile, x: 20, y: 20 + i }))
    probe()
    const { draws } = work
    scene.add(new engine.Particles2D({ ...still, texture: tile, x: 60, y: 20, initialAngle: Math.PI / 2 }))
    const glow = { amount: 2, explosiveness: 1, scaleAmount: 10, color: '#808080', modulate: '#00f' }
    scene.add(new engine.Particles2D({ ...still, ...glow, x: 100, y: 20, blendMode: 'add' }))
    return [draws, probe(12, 20, 27, 20, 28, 20, 60, 14, 60, 26, 104, 24, 105, 24)]
  })
  expect(seen).toEqual([1, [RED, GREEN, BLACK, RED, GREEN, BLUE, BLACK]])
})

test('particles far from the origin stay in view when their emitter has left it', async ({ page }) => {
  await open(page)
  const seen = await page.evaluate(() => {
    const { scene, probe } = shapes
    scene.add(new engine.Camera2D({ x: 1e9 }))
    const trail = scene.add(
      new engine.Particles2D({ emitting: false, gravity: engine.v(0, 0), scaleAmount: 4, x: 1e9 + 11 }),
    )
    trail.burst(1)
    trail.position = engine.v(-5000, 300)
    return probe(108, 100, 109, 100, 112, 100, 113, 100)
  })
  expect(seen).toEqual([BLACK, WHITE, WHITE, BLACK])
})
