import { tex } from 'ironbark'
import type { Page } from 'playwright-core'
import { expect } from 'vitest'
import { STRICT } from '../package/portal-server.ts'
import { contentsOf, type Folder, gameWith, type Paint, png } from '../resources/assets/support.ts'
import { BLANK_PAGE, servedUrl, test } from '../support/browser.ts'

/** Answers the page's requests for these files, which lie beside it. */
async function host(page: Page, files: Folder, folder = new URL('.', page.url()).href) {
  for (const [path, file] of Object.entries(files)) {
    const url = folder + path.split('/').map(encodeURIComponent).join('/')
    await page.route(url, (route) => route.fulfill({ body: contentsOf(file) }))
  }
}

test('trimmed, rotated and padded frames match the plain one, however they are flipped', async ({ page }) => {
  const whole = { x: 0, y: 0, w: 48, h: 80 }
  const trimmed = { x: 5, y: 11, w: 30, h: 62 }
  const picture: Paint = (x, y) => (x >= 5 && x < 35 && y >= 11 && y < 73 ? [x * 5, y * 3, 200, 255] : [0, 0, 0, 0])
  const packings = [whole, trimmed].flatMap((part) =>
    [false, true].flatMap((rotated) => [0, 1].map((padding) => ({ part, rotated, padding }))),
  )
  const frames = packings.map(({ part, rotated, padding }, index) => ({
    filename: String(index),
    frame: { x: index * 90, y: 0, w: part.w + 2 * padding, h: part.h + 2 * padding },
    rotated,
    spriteSourceSize: part,
    sourceSize: whole,
    pivot: { x: 0.5, y: 1 },
  }))
  const image = png(720, 90, (x, y) => {
    const { part, rotated, padding } = packings[Math.floor(x / 90)]
    const [across, down] = [(x % 90) - padding, y - padding]
    return rotated ? picture(part.x + down, part.y + part.h - 1 - across) : picture(part.x + across, part.y + down)
  })
  await host(page, { 'pack.json': { frames, meta: { image: 'pack.png' } }, 'pack.png': image })

  const results = await page.evaluate(async () => {
    const canvas = document.body.appendChild(document.createElement('canvas'))
    const game = await engine.startGame({ canvas, autoRun: false, viewport: { width: 100, height: 100 } })
    const pack = await game.tree.assets.load(engine.atlas('pack.json', { filter: 'nearest' }))
    const draw = () => (game.step(), readPixels(canvas))
    const empty = draw()
    const sprite = game.scene.add(new engine.Sprite2D({ x: 50, y: 90 }))
    return [0, 1, 2, 3].flatMap((flips) => {
      Object.assign(sprite, { flipH: (flips & 1) > 0, flipV: (flips & 2) > 0, texture: pack.frame(0) })
      const plain = draw()
      return pack.frameNames.map((name) => {
        const { width, height } = (sprite.texture = pack.frame(name))
        return { width, height, drawn: plain.countDifferences(empty), wrong: draw().countDifferences(plain) }
      })
    })
  })
  expect(results).toEqual(Array(32).fill({ width: 48, height: 80, drawn: 30 * 62, wrong: 0 }))
})

test('a page and a headless game agree on the size of each kind of image', async ({ page }) => {
  const encoded = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 13, height: 7 })
    return ['jpeg', 'webp'].map((type) => canvas.toDataURL(`image/${type}`).split(',')[1])
  })
  const [jpeg, webp] = encoded.map((text) => Buffer.from(text, 'base64'))
  const quarterTurn = 'ffe100224578696600004d4d002a00000008000101120003000000010006000000000000'
  const svg = (size: string) => `\uFEFF<svg xmlns="http://www.w3.org/2000/svg" ${size}><circle r="3"/></svg>`
  const files = {
    'a.png': png(13, 7),
    'a.jpg': jpeg,
    'a.webp': webp,
    'a.gif': Buffer.from('4749463839610d000700800000000000ffffff2c00000000010001000002024401003b', 'hex'),
    'sized.svg': svg('width="13" height="7"'),
    'boxed.svg': svg('viewBox="0 0 13 7"'),
    'full.svg': svg('width="100%" height="100%" viewBox="0 0 13 7"'),
    'turned.jpg': Buffer.concat([jpeg.subarray(0, 2), Buffer.from(quarterTurn, 'hex'), jpeg.subarray(2)]),
  }
  const names = Object.keys(files)
  await host(page, files)
  const inPage = await page.evaluate(async (names) => {
    const { tree } = await engine.startGame({ autoRun: false })
    const textures = await Promise.all(names.map((name) => tree.assets.load(engine.tex(name))))
    return textures.map(({ width, height }) => [width, height])
  }, names)
  const { tree } = await gameWith(files)
  const headless = await Promise.all(names.map((name) => tree.assets.load(tex(name))))
  expect(inPage).toEqual([...Array(7).fill([13, 7]), [7, 13]])
  expect(headless.map(({ width, height }) => [width, height])).toEqual(inPage)
})

/** Puts the page under the strict policy, and serves `files` as they stand at each request. */
async function hostStrictly(page: Page, files: Record<string, string>, contentType = 'image/svg+xml') {
  await page.evaluate((content) => {
    const policy = Object.assign(document.createElement('meta'), { httpEquiv: 'Content-Security-Policy', content })
    document.head.append(policy)
  }, STRICT)
  await page.route('**/*.svg*', (route) =>
    route.fulfill({ contentType, body: files[new URL(route.request().url()).pathname.split('/').pop()!] }),
  )
}

const halfFilled = (size: string, color: string) => `<!-- <svg width="1"> -->
<svg xmlns="http://www.w3.org/2000/svg" ${size} style="stroke-width:0">
<style>rect { fill: ${color} }</style><rect width="200" height="8"/></svg>`

test('under a strict policy an SVG is drawn sharp, with its styles, and anew once it has changed', async ({ page }) => {
  const sizes = { 'sized.svg': 'width="400" height="8"', 'boxed.svg': 'viewBox="0,0, 400,8"' }
  const files = {}
  await hostStrictly(page, files)
  await page.evaluate(async () => {
    const canvas = document.body.appendChild(document.createElement('canvas'))
    const viewport = { width: 400, height: 16, background: '#000000' }
    globalThis.game = await engine.startGame({ canvas, autoRun: false, viewport })
  })
  const colors = { '#ff0000': [255, 0, 0, 255], '#00ff00': [0, 255, 0, 255] }
  for (const color of ['#ff0000', '#00ff00', '#ff0000']) {
    for (const [name, size] of Object.entries(sizes)) files[name] = halfFilled(size, color)
    const edges = await page.evaluate(async (names) => {
      const { game } = globalThis
      for (const [index, name] of names.entries()) {
        if (game.scene.childCount > index) await engine.reloadImage(name)
        else {
          const texture = await game.tree.assets.load(engine.tex(name))
          game.scene.add(new engine.Sprite2D({ texture, x: 200, y: 4 + index * 8 }))
        }
      }
      game.step()
      const pixels = readPixels(document.querySelector('canvas')!)
      return [1, 14].flatMap((y) => [pixels.at(199, y), pixels.at(200, y)])
    }, Object.keys(sizes))
    expect(edges).toEqual([colors[color], [0, 0, 0, 255], colors[color], [0, 0, 0, 255]])
  }
})

test('under a strict policy, an SVG that is sent as plain bytes names the remedy', async ({ page, pageErrors }) => {
  await hostStrictly(page, { 'a.svg': halfFilled('viewBox="0 0 8 8"', 'red') }, 'application/octet-stream')
  const loading = page.evaluate(async () => {
    const { tree } = await engine.startGame({ autoRun: false })
    await tree.assets.load(engine.tex('a.svg'))
  })
  await expect(loading).rejects.toThrow(/"a\.svg".*must send it as image\/svg\+xml/)
  await expect.poll(() => pageErrors, { timeout: 10_000 }).toEqual([expect.stringContaining('Content Security Policy')])
  pageErrors.length = 0
})

test("the first scene's files are asked for once, before the renderer starts", async ({ page }) => {
  await host(page, { 'a.png': png(2, 2), 'b.json': { lives: 3 } })
  const calls = await page.evaluate(async () => {
    const calls: string[] = []
    const canvas = document.createElement('canvas')
    const [getContext, fetch] = [canvas.getContext.bind(canvas), window.fetch]
    canvas.getContext = (...args) => (calls.includes('context') || calls.push('context'), getContext(...args))
    window.fetch = (url: URL, options) => (calls.push(url.href.split('/').pop()!), fetch(url, options))
    class Level extends engine.Scene {
      static override assets = [engine.tex('a.png'), engine.tex('a.png', { resolution: 2 }), engine.json('b.json')]
    }
    await engine.startGame({ main: Level, canvas, autoRun: false })
    return calls
  })
  expect(calls).toEqual(['a.png', 'b.json', 'context'])
})

test('under a sub-path, every file comes from inside the folder', async ({ newPage }) => {
  const page = await newPage()
  await page.goto(servedUrl(BLANK_PAGE))
  await page.waitForFunction(() => globalThis.engine)
  const folder = servedUrl('/html/77/game.v1.2.zip/')
  await page.evaluate((url) => history.replaceState(null, '', url), `${folder}index.html?next=a/b`)
  const pack = { frames: { a: { frame: { x: 0, y: 0, w: 2, h: 2 } } }, meta: { image: 'лист #1.png' } }
  await host(page, { 'art/pack.json': pack, 'art/лист #1.png': png(2, 2) }, folder)
  const widths = await page.evaluate(async () => {
    const roots = [
      [undefined, 'art/pack.json'],
      ['art', 'pack.json'],
    ] as const
    const widths = []
    for (const [assetRoot, path] of roots) {
      const game = await engine.startGame({ assetRoot, autoRun: false })
      widths.push((await game.tree.assets.load(engine.atlas(path))).frame('a').width)
      game.destroy()
    }
    return widths
  })
  expect(widths).toEqual([2, 2])
})

test('a freed sprite among many leaves no trace, and does not bring its unloaded texture back', async ({ page }) => {
  await host(page, { 'a.png': png(8, 8), 'b.png': png(8, 8, () => [0, 255, 0, 255]) })
  const seen = await page.evaluate(async () => {
    const { RenderStats, Sprite2D, tex } = engine
    const canvas = document.body.appendChild(document.createElement('canvas'))
    const game = await engine.startGame({
      canvas,
      autoRun: false,
      viewport: { width: 32, height: 32 },
    })
    const { assets } = game.tree
    const stats = game.tree.get(RenderStats)
    const [common, rare] = await Promise.all([assets.load(tex('a.png')), assets.load(tex('b.png'))])
    for (let i = 0; i < 50; i++) game.scene.add(new Sprite2D({ texture: common, x: 28, y: 28 }))
    const doomed = game.scene.add(new Sprite2D({ texture: rare, x: 4, y: 4 }))
    return [() => {}, () => doomed.free(), () => assets.unload(tex('b.png'))].map((change) => {
      change()
      game.step()
      return [readPixels(canvas).at(4, 4)[1] === 255, stats.drawRecords, stats.textures]
    })
  })
  expect(seen).toEqual([
    [true, 51, 2],
    [false, 50, 2],
    [false, 50, 1],
  ])
})

test('scene changes free GPU textures, and a sprite that holds an unloaded one still draws', async ({ page }) => {
  await host(page, { 'a.png': png(8, 8), 'b.png': png(8, 8, () => [0, 255, 0, 128]) })
  const { counts, kept, faint } = await page.evaluate(async () => {
    const { Scene, Sprite2D, tex } = engine
    const live = new Set<WebGLTexture>()
    const gl = WebGL2RenderingContext.prototype
    const { createTexture, deleteTexture } = gl
    gl.createTexture = function () {
      const texture = createTexture.call(this)
      live.add(texture)
      return texture
    }
    gl.deleteTexture = function (texture) {
      live.delete(texture!)
      deleteTexture.call(this, texture)
    }
    const scenes = [tex('a.png'), tex('b.png')].map(
      (texture) =>
        class extends Scene {
          static override assets = { texture }
          sprite = this.add(new Sprite2D({ texture, x: 4, y: 4 }))
        },
    )
    const canvas = document.body.appendChild(document.createElement('canvas'))
    const viewport = { width: 32, height: 32, background: 0x000000 }
    const game = await engine.startGame({ main: scenes[0], canvas, autoRun: false, viewport })
    const changeTo = async (index: number) => {
      void game.tree.changeScene(scenes[index])
      await game.tree.assets.settled()
      game.step()
    }
    const counts = []
    for (let i = 1; i <= 10; i++) counts.push((await changeTo(i % 2), live.size))
    game.scene.sprite.x = 20
    game.scene.sprite.reparent(game.tree.root)
    await changeTo(1)
    const pixels = readPixels(canvas)
    return { counts, kept: pixels.at(20, 4), faint: pixels.at(4, 4) }
  })
  expect(counts).toEqual(Array(10).fill(counts[0]))
  expect([kept, faint]).toEqual([
    [255, 0, 0, 255],
    [0, 128, 0, 255],
  ])
})

for (const isOn of [true, false]) {
  test(`the loading bar ${isOn ? 'shows until the scene has loaded' : 'can be switched off'}`, async ({ page }) => {
    await host(page, { 'quick.png': png(1, 1) })
    let release!: () => void
    const released = new Promise<void>((resolve) => (release = resolve))
    await page.route('**/slow.png', (route) => released.then(() => route.fulfill({ body: png(1, 1) })))
    const asked = page.waitForRequest('**/slow.png')
    const started = page.evaluate(async (isOn) => {
      class Level extends engine.Scene {
        static override assets = { quick: engine.tex('quick.png'), slow: engine.tex('slow.png') }
      }
      await engine.startGame({ main: Level, autoRun: false, modules: isOn ? [] : [engine.loadingScreen(null)] })
    }, isOn)
    await asked
    const bars = page.getByRole('progressbar')
    if (isOn) await expect.poll(() => bars.getAttribute('value')).toBe('0.5')
    expect(await bars.count()).toBe(Number(isOn))
    release()
    await started
    expect(await bars.count()).toBe(0)
  })
}
