import { expect } from 'vitest'
import { BLANK_PAGE, servedUrl, test } from '../support/browser.ts'

const RED = [255, 0, 0, 255]
const BLUE = [0, 0, 255, 255]
const BLACK = [0, 0, 0, 255]

/** Gives the page `start`, which makes the global `game`, `block`, which adds a sprite to it, and `settle`. */
const addHelpers = (page) =>
  page.evaluate(() => {
    globalThis.start = async (options) => {
      globalThis.game = await engine.startGame({ autoRun: false, ...options })
      globalThis.canvas = options?.canvas ?? document.querySelector('canvas')
    }
    globalThis.block = (color, side, options) => {
      const image = new OffscreenCanvas(side, side)
      Object.assign(image.getContext('2d'), { fillStyle: color }).fillRect(0, 0, side, side)
      return game.scene.add(new engine.Sprite2D({ texture: engine.Texture.fromImage(image), ...options }))
    }
    globalThis.settle = async () => {
      for (let i = 0; i < 3; i++) {
        await new Promise(requestAnimationFrame)
        game.step()
      }
      return [canvas.width, canvas.height]
    }
  })

async function open(newPage, width, height, deviceScaleFactor = 1) {
  const page = await newPage({ viewport: { width, height }, deviceScaleFactor })
  await page.goto(servedUrl(BLANK_PAGE))
  await addHelpers(page)
  return page
}

test('the default canvas fills the window, with nothing drawn in the bars', async ({ newPage }) => {
  const page = await open(newPage, 400, 301)
  const seen = await page.evaluate(async () => {
    document.body.style.margin = '8px'
    await start({ viewport: { width: 200, height: 100, background: '#0000ff' } })
    block('red', 100, { position: { x: 0, y: 0 } })
    game.step()
    const pixels = readPixels(canvas)
    const { scrollWidth, scrollHeight } = document.documentElement
    const column = (x) => [49, 50, 149, 150, 249, 250].map((y) => pixels.at(x, y))
    return { sizes: [pixels.width, pixels.height, scrollWidth, scrollHeight], left: column(99), right: column(100) }
  })
  expect(seen.sizes).toEqual([400, 301, 400, 301])
  expect(seen.left).toEqual([BLACK, RED, RED, BLUE, BLUE, BLACK])
  expect(seen.right).toEqual([BLACK, BLUE, BLUE, BLUE, BLUE, BLACK])
})

test('a canvas keeps the design size, or the size that CSS gives it, from the first step on', async ({ newPage }) => {
  const page = await open(newPage, 800, 600, 2)
  const cases = [
    [null, [640, 360]],
    ['', [640, 360]],
    ['width:50%', [800, 450]],
    ['height:90px', [320, 180]],
    ['max-width:160px', [320, 180]],
    ['width:100px;aspect-ratio:1', [200, 200]],
    ['width:120px;height:70px;padding:7px;border:3px solid;box-sizing:border-box', [200, 100]],
  ]
  for (const [css, size] of cases) {
    const sizes = await page.evaluate(async (css) => {
      const canvas = document.createElement('canvas')
      if (css !== null) document.body.appendChild(canvas).style.cssText = css
      await start({ canvas, viewport: { width: 320, height: 180 } })
      game.step()
      const sizes = [[canvas.width, canvas.height], await settle()]
      game.destroy()
      canvas.remove()
      return sizes
    }, css)
    expect(sizes, String(css)).toEqual([size, size])
  }
})

test('follows a frame through a change of pixel ratio and a collapse', async ({ newPage }) => {
  const page = await open(newPage, 900, 500, 1.25)
  await page.evaluate(async (src) => {
    const frame = Object.assign(document.createElement('iframe'), { src, style: 'width:800px;height:448px;border:0' })
    await new Promise((resolve) => (document.body.appendChild(frame).onload = resolve))
  }, BLANK_PAGE)
  const frame = page.frames()[1]
  await addHelpers(frame)
  await frame.evaluate(() => start({ viewport: { scaleMode: 'expand' } }))
  const look = () =>
    frame.evaluate(async () => {
      const { viewport } = game.tree
      return [await settle(), viewport.size.toString(), viewport.canvasToScreen({ x: 784, y: 448 }).round().toString()]
    })
  const [backing, ...view] = await look()
  expect([backing, view[1]]).toEqual([[1000, 560], '(1260, 720)'])

  const devtools = await page.context().newCDPSession(page)
  await devtools.send('Emulation.setDeviceMetricsOverride', {
    width: 901,
    height: 500,
    deviceScaleFactor: 2,
    mobile: false,
  })
  expect(await look()).toEqual([[1600, 896], ...view])

  const resizeFrame = (size) =>
    page.evaluate(async (size) => {
      Object.assign(document.querySelector('iframe').style, size)
      for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame)
    }, size)
  await resizeFrame({ width: '0', height: '0' })
  expect(await frame.evaluate(() => (game.step(), game.tree.viewport.size.toString()))).toBe(view[0])
  await resizeFrame({ width: '800px', height: '448px' })
  expect(await look()).toEqual([[1600, 896], ...view])
})

test("the device's safe area arrives in design pixels", async ({ newPage }) => {
  const page = await open(newPage, 640, 360)
  const devtools = await page.context().newCDPSession(page)
  await page.evaluate(() => start())
  const safeRectWith = async (insets) => {
    await devtools.send('Emulation.setSafeAreaInsetsOverride', { insets })
    return page.evaluate(async () => (await settle(), Object.values(game.tree.viewport.safeRect)))
  }
  expect(await safeRectWith({ top: 44 })).toEqual([0, 88, 1280, 632])
  expect(await safeRectWith({ left: 44, bottom: 10 })).toEqual([88, 0, 1192, 700])
})

test('pixel art is crisp, and neither the followed node nor the scenery jitters', async ({ newPage }) => {
  const page = await open(newPage, 200, 100)
  const seen = await page.evaluate(async () => {
    await start({ viewport: { width: 64, height: 32, scaleMode: 'integer', pixelArt: true } })
    const hero = block('red', 4)
    hero.add(new engine.Camera2D())
    block('blue', 4, { position: { x: 20, y: -8 } })
    block('blue', 3, { position: { x: -8, y: 8 } })
    const [heroes, gaps] = [new Set(), new Set()]
    for (let frame = 0; frame < 128; frame++) {
      hero.position = { x: frame / 64, y: frame / 96 }
      game.step()
      const words = new Uint32Array(readPixels(canvas).data.buffer)
      heroes.add(`${words.indexOf(0xff0000ff)} ${words.lastIndexOf(0xff0000ff)}`)
      gaps.add(words.lastIndexOf(0xffff0000) - words.indexOf(0xffff0000))
    }
    const image = new OffscreenCanvas(2, 1)
    image.getContext('2d').putImageData(new ImageData(Uint8ClampedArray.of(255, 0, 0, 255, 0, 255, 0, 255), 2), 0, 0)
    hero.texture = engine.Texture.fromImage(image)
    game.step()
    return [heroes.size, gaps.size, readPixels(canvas).count([0, 255, 0, 255])]
  })
  expect(seen).toEqual([1, 1, 9])
})

test('coming back to a hidden tab takes one step', async ({ page }) => {
  const steps = await page.evaluate(async () => {
    let tick
    globalThis.requestAnimationFrame = (callback) => ((tick = callback), 0)
    const game = await engine.startGame({ viewport: { width: 16, height: 16 } })
    tick(0)
    document.dispatchEvent(new Event('visibilitychange'))
    tick(60_000)
    return game.tree.physicsStepCount
  })
  expect(steps).toBe(2)
})
