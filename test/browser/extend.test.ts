import { expect } from 'vitest'
import { writeManualCode } from '../extend/manual.ts'
import { test } from '../support/browser.ts'

declare const extend: typeof import('ironbark/extend')
declare const manual: Record<string, any>
declare const stage: { game: import('ironbark').Game; canvas: HTMLCanvasElement }

const folder = writeManualCode()
const [BLACK, RED, GREEN, BLUE] = [
  [0, 0, 0],
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
].map((rgb) => [...rgb, 255])

test.beforeEach(async ({ page }) => {
  await page.evaluate(`Promise.all(['trail', 'ring'].map((name) => import('/${folder}/' + name + '.ts')))
    .then((files) => void (globalThis.manual = Object.assign({}, ...files)))`)
  await page.evaluate(async () => {
    await loadEntry('extend')
    const canvas = document.body.appendChild(document.createElement('canvas'))
    canvas.style.cssText = 'width: 200px; height: 100px'
    const game = await engine.startGame({
      canvas,
      autoRun: false,
      viewport: { width: 200, height: 100, background: 0 },
    })
    Object.assign(globalThis, { stage: { game, canvas } })
  })
})

test("the manual's trail and ring are drawn, and again after a lost context", async ({ page }) => {
  const pictures = await page.evaluate(async () => {
    const { game, canvas } = stage
    const mover = game.scene.add(new engine.Node2D({ y: 10 }))
    mover.add(new manual.Trail({ length: 2, color: 0xff0000 }))
    for (const [x, hole] of [
      [50, 0.5],
      [100, 0],
    ]) {
      Object.assign(game.scene.add(new manual.Ring()), { x, y: 50, hole, modulate: 0x00ff00 })
    }
    const look = () => {
      for (const x of [10, 30, 50]) {
        mover.x = x
        game.step()
      }
      const pixels = readPixels(canvas)
      return [
        [50, 10],
        [30, 10],
        [10, 10],
        [50, 50],
        [62, 50],
        [64, 64],
        [100, 50],
      ].map(([x, y]) => pixels.at(x, y))
    }
    const before = look()
    const control = canvas.getContext('webgl2')!.getExtension('WEBGL_lose_context')!
    const after = (type: string) => new Promise((done) => canvas.addEventListener(type, () => setTimeout(done)))
    control.loseContext()
    game.step()
    await after('webglcontextlost')
    game.step()
    control.restoreContext()
    await after('webglcontextrestored')
    return [before, look()]
  })
  const expected = [RED, [128, 0, 0, 255], BLACK, BLACK, GREEN, BLACK, GREEN]
  expect(pictures).toEqual([expected, expected])
})

test('a drawer reads a part of an image, its own attributes and a whole run in one call; a wrong one harms nothing else', async ({
  page,
  pageErrors,
}) => {
  const { good, failures } = await page.evaluate(() => {
    const { game, canvas } = stage
    const image = new OffscreenCanvas(3, 1)
    const context = image.getContext('2d')!
    ;['#00f', '#f00', '#0f0'].forEach((color, x) => Object.assign(context, { fillStyle: color }).fillRect(x, 0, 1, 1))
    const picture = engine.Texture.fromImage(image, { filter: 'nearest' }).region(engine.rect(1, 0, 2, 1))
    const program = {
      vertex: 'in vec2 aPoint; out vec2 vUv; void main() { gl_Position = place(aRect.zw * (vUv = aPoint)); }',
      fragment: 'in vec2 vUv; void main() { finalColor = picture(vUv); }',
    }
    const data = { array: Float32Array.of(0, 0, 1, 0, 0, 1, 1, 1), version: 0 }
    const attributes = { aPoint: { data, type: 'float', size: 2 } } as const
    const call = { program, attributes, textures: { picture }, strip: true, count: 4, instances: 2 }
    let draw = (run) => run.draw(call)
    const drawer = extend.defineDrawer((run) => draw(run))
    class Custom extends extend.QuadNode2D {
      [extend.ON_DRAW](quads) {
        quads.count = 1
        quads.setCustom(0, drawer, engine.rect(0, 0, 20, 20), undefined)
      }
    }
    for (const x of [0, 40]) Object.assign(game.scene.add(new Custom()), { x, name: `at${x}` })
    game.scene.add(new engine.ColorRect({ x: 100, width: 20, height: 20, color: 0x0000ff }))
    Object.assign(game.scene.add(new manual.Ring()), { x: 150, y: 10, hole: 0, modulate: 0x00ff00 })
    const look = () => [5, 15, 45, 55, 110, 150].map((x) => readPixels(canvas).at(x, 10))
    game.step()
    const good = look()

    const changes = [
      { attributes: {} },
      { instances: 3 },
      { textures: { picture: engine.tex('no.png') } },
      { program: { ...program, fragment: 'no' } },
    ]
    const wrong = [() => JSON.parse('{'), ...changes.map((change) => (run) => run.draw({ ...call, ...change }))]
    const failures = wrong.map((each) => {
      draw = each
      try {
        game.step()
        return null
      } catch (error: any) {
        return { code: error.code, message: error.message, pixels: look() }
      }
    })
    return { good, failures }
  })
  expect(good).toEqual([RED, GREEN, RED, GREEN, BLUE, GREEN])
  expect(failures).toEqual(
    [/at0" was not drawn.*JSON/, /"aPoint"/, /instances/, /no\.png/, /do not compile/].map((reason) => ({
      code: 'DRAWER_FAILED',
      message: expect.stringMatching(reason),
      pixels: [BLACK, BLACK, BLACK, BLACK, BLUE, GREEN],
    })),
  )
  expect(pageErrors.splice(0).join()).toMatch(/shader/i)
})
