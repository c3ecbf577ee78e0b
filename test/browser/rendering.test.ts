import type { Game, Options, Sprite2D, Texture } from 'ironbark'
import type { Page } from 'playwright-core'
import { expect } from 'vitest'
import { BLANK_PAGE, servedUrl, test as base } from '../support/browser.ts'
import type { Pixels } from '../support/pixels.ts'

declare const stage: Awaited<ReturnType<typeof buildStage>>

/** Runs in the page. Starts a 100 x 100 game on black, and leaves it with some tools in the global `stage`. */
async function buildStage() {
  const canvas = document.body.appendChild(document.createElement('canvas'))
  const game: Game = await engine.startGame({ canvas, autoRun: false, viewport: { width: 100, height: 100 } })
  const LETTERS = { '0,0,0': '.', '255,0,0': 'R', '0,255,0': 'G', '0,0,255': 'B', '255,255,255': 'W' }
  /** A 20 x 20 texture of one colour, or of four quarters in reading order. */
  function paint(...colors: string[]): Texture {
    const context = new OffscreenCanvas(20, 20).getContext('2d')
    colors.forEach((color, i) => {
      context.fillStyle = color
      context.fillRect((i % 2) * 10, (i >> 1) * 10, 20, 20)
    })
    return engine.Texture.fromImage(context.canvas)
  }
  const quarters = paint('#f00', '#0f0', '#00f', '#fff')
  const white = paint('#fff')
  function shoot(): Pixels {
    game.step()
    return readPixels(canvas)
  }
  const tools = {
    game,
    canvas,
    paint,
    white,
    shoot,
    /** Adds the four quarters, red, green, blue and white, in the middle of the screen. */
    add: (options: Options<Sprite2D> = {}, parent = game.tree.root.children.at(-1)) =>
      parent.add(new engine.Sprite2D({ texture: quarters, x: 50, y: 50, ...options })),
    clear: () => game.scene.children.forEach((child) => child.free()),
    /** The middle 40 x 40 pixels, as four rows of four letters. */
    look(): string {
      const pixels = shoot()
      const steps = [35, 45, 55, 65]
      return steps.map((y) => steps.map((x) => LETTERS[pixels.at(x, y).slice(0, 3).join()] ?? '?').join('')).join(' ')
    },
  }
  Object.assign(globalThis, { stage: tools })
  return tools
}

const test = base.extend<{ page: Page }>({
  page: async ({ newPage }, use) => {
    const page = await newPage({ viewport: { width: 100, height: 100 } })
    await page.goto(servedUrl(BLANK_PAGE))
    await page.evaluateHandle(buildStage)
    await use(page)
  },
})

const UPRIGHT = '.... .RG. .BW. ....'

test('a sprite follows its transform, pivot, flips, region and frame', async ({ page }) => {
  const cases: [options: object, picture: string][] = [
    [{}, UPRIGHT],
    [{ x: 60, y: 40 }, '..RG ..BW .... ....'],
    [{ rotationDegrees: 90 }, '.... .BR. .WG. ....'],
    [{ scale: { x: 2, y: -1 } }, '.... BBWW RRGG ....'],
    [{ skew: Math.PI / 4, scale: { x: 1, y: 2 * Math.SQRT2 }, x: 55, frame: 1, vframes: 2 }, '.... ..BW .BW. ....'],
    [{ pivot: { x: 0, y: 1 } }, '..RG ..BW .... ....'],
    [{ offset: { x: -10, y: 10 } }, '.... .... RG.. BW..'],
    [{ flipH: true }, '.... .GR. .WB. ....'],
    [{ flipV: true, pivot: { x: 0, y: 0 } }, '.... .... ..BW ..RG'],
    [{ region: { x: 10, y: 0, width: 10, height: 20 }, x: 45 }, '.... .G.. .W.. ....'],
    [{ hframes: 2, vframes: 2, frame: 2, scale: { x: 4, y: 4 } }, 'BBBB BBBB BBBB BBBB'],
    [{ visible: false }, '.... .... .... ....'],
  ]
  const pictures = await page.evaluate(
    (all) => all.map(([options]) => (stage.clear(), stage.add(options), stage.look())),
    cases,
  )
  expect(pictures).toEqual(cases.map(([, picture]) => picture))
})

test('a child inherits its parent’s transform, and a magnified frame takes in none of its neighbours', async ({
  page,
}) => {
  const result = await page.evaluate(() => {
    stage.add({ x: 5, y: 0 }, stage.add({ texture: null, rotationDegrees: 90, y: 45 }))
    const child = stage.look()
    stage.add({ hframes: 2, vframes: 2, frame: 1, scale: engine.v(8, 8) })
    return [child, stage.shoot().count([0, 255, 0])]
  })
  expect(result).toEqual(['.... .BR. .WG. ....', 6400])
})

test('order follows the tree, z, y sort and layers', async ({ page }) => {
  const fronts = await page.evaluate(() => {
    const { scene } = stage.game
    const [red, green] = [0xff0000, 0x00ff00].map((selfModulate) => stage.add({ texture: stage.white, selfModulate }))
    const layer = scene.add(new engine.CanvasLayer({ layer: -1 }))
    const edits = [
      () => {},
      () => scene.moveChild(red, 1),
      () => (green.zIndex = 1),
      () => Object.assign(green, { zIndex: 0, y: 51 }) && (scene.ySort = true) && (red.y = 52),
      () => (green.y = 53),
      () => (green.reparent(red), (green.showBehindParent = true)),
      () => (red.reparent(layer), green.reparent(scene), (red.zIndex = 4096)),
      () => (layer.layer = 1),
      () => (layer.visible = false),
    ]
    return edits.map((edit) => (edit(), stage.look()[6])).join('')
  })
  expect(fronts).toBe('GRGRGRGRG')
})

test('colours multiply down the tree, and each blend mode mixes as it should', async ({ page }) => {
  const colors = await page.evaluate(() => {
    const over = (options: Options<Sprite2D>, parentOptions = {}) => {
      stage.clear()
      stage.add({ texture: stage.paint('rgb(100 200 50)') })
      stage.add(
        { texture: stage.paint('rgb(200 100 100)'), x: 0, y: 0, ...options },
        stage.add({ texture: null, ...parentOptions }),
      )
      return stage.shoot().at(50, 50)
    }
    const modes = ['normal', 'add', 'multiply', 'screen'] as const
    return [
      over({ modulate: 0x80ffff, selfModulate: 0xffff00 }, { modulate: 0xff80ff, selfModulate: 0 }),
      over({ texture: stage.paint('rgb(200 100 100 / 50%)') }),
      ...[1, 0.5].flatMap((alpha) => modes.map((blendMode) => over({ blendMode }, { alpha }))),
    ]
  })
  const expected = [
    [100, 50, 0],
    [150, 150, 75],
    [200, 100, 100],
    [255, 255, 150],
    [78, 78, 20],
    [222, 222, 130],
    [150, 150, 75],
    [200, 250, 100],
    [89, 139, 35],
    [161, 211, 90],
  ]
  const snapped = colors.map((color, i) =>
    color.map((value, j) => (Math.abs(value - expected[i][j]) <= 2 ? expected[i][j] : value)),
  )
  expect(snapped).toEqual(expected.map((color) => [...color, 255]))
})

test('the camera pans, zooms and turns the world, but not a CanvasLayer', async ({ page }) => {
  const pictures = await page.evaluate(() => {
    const { scene } = stage.game
    stage.add({ x: 1000, y: -500 })
    const layer = scene.add(new engine.CanvasLayer({ offset: engine.v(30, 30) }))
    stage.add({ x: 0, y: 0 }, layer)
    const camera = scene.add(new engine.Camera2D({ x: 1000, y: -500 }))
    const views = [{}, { zoom: 2 }, { zoom: 1, rotationDegrees: 90 }, { rotation: 0, x: 990 }]
    return views.map((view) => (Object.assign(camera, view), stage.look()))
  })
  expect(pictures).toEqual(['W... .RG. .BW. ....', 'WRGG RRGG BBWW BBWW', 'W... .GW. .RB. ....', 'W... ..RG ..BW ....'])
})

test('100 distinct textures each show their own colour', async ({ page }) => {
  const expected = Array.from({ length: 100 }, (_, i) => [i * 2, 255 - i, (i * 37) % 256, 255])
  const shots = await page.evaluate((colors) => {
    const sprites = colors.map(([r, g, b], i) => {
      const position = engine.v((i % 10) * 10 + 5, Math.floor(i / 10) * 10 + 5)
      return stage.add({ texture: stage.paint(`rgb(${r} ${g} ${b})`), position, scale: engine.v(0.5, 0.5) })
    })
    return [0, 1].map(() => {
      const pixels = stage.shoot()
      const seen = sprites.map(({ x, y }) => pixels.at(x, y))
      for (const sprite of sprites) sprite.x = 100 - sprite.x
      return seen
    })
  }, expected)
  expect(shots).toEqual([expected, expected])
})

test('a frame in which memory grows draws correctly', async ({ page }) => {
  const pictures = await page.evaluate(() => {
    const hero = stage.add()
    const before = stage.look()
    stage.game.tree.processFrame.once(() => {
      const { position } = hero
      for (let i = 0; i < 50_000; i++) stage.add({ x: i < 500 ? 0 : 1000, y: 0 })
      hero.position = position.add(engine.v(10, 10))
    })
    return [before, stage.look()]
  })
  expect(pictures).toEqual([UPRIGHT, '.... .... ..RG ..BW'])
})

test.for([1e7, 1e9])('a scene at x = %d draws as at the origin, a quarter pixel at a time', async (far, { page }) => {
  const result = await page.evaluate((distance) => {
    const film = (origin: number) => {
      stage.clear()
      stage.game.scene.add(new engine.Camera2D({ x: origin, zoom: 4 }))
      for (let x = -40; x <= 40; x += 20) stage.add({ x: origin + x, y: 0, alpha: 0.3 })
      const sprite = stage.add({ x: origin - 5, y: 0, scale: engine.v(0.25, 0.25) })
      const frames = Array.from({ length: 40 }, () => ((sprite.x += 0.25), stage.shoot()))
      return { frames, moved: sprite.x - origin + 5 }
    }
    const [near, away] = [film(0), film(distance)]
    return {
      moved: away.moved,
      differing: away.frames.filter((frame, i) => frame.countDifferences(near.frames[i]) > 0).length,
      stalls: away.frames.slice(1).filter((frame, i) => frame.countDifferences(away.frames[i]) === 0).length,
    }
  }, far)
  expect(result).toEqual({ moved: 10, differing: 0, stalls: 0 })
})

test('the picture comes back after each of three context losses, with what was made meanwhile', async ({ page }) => {
  const pictures = await page.evaluate(async () => {
    const { canvas, game } = stage
    const control = canvas.getContext('webgl2').getExtension('WEBGL_lose_context')
    const after = (type: string) =>
      new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve), { once: true }))
    stage.add()
    stage.add({ x: 70, y: 70, blendMode: 'screen' }, game.scene.add(new engine.CanvasLayer()))
    const seen = [stage.look()]
    for (let loss = 0; loss < 3; loss++) {
      control.loseContext()
      game.step()
      await after('webglcontextlost')
      if (loss === 1) stage.add({ texture: stage.paint('#0f0'), x: 30, y: 30 })
      game.step()
      control.restoreContext()
      await after('webglcontextrestored')
      seen.push(stage.look())
    }
    return seen
  })
  const [before, after] = ['.... .RG. .BW. ...R', 'G... .RG. .BW. ...R']
  expect(pictures).toEqual([before, before, after, after])
})

test('a texture shows its canvas’s new pixels after update', async ({ page }) => {
  const letters = await page.evaluate(() => {
    const context = new OffscreenCanvas(20, 20).getContext('2d')
    const { texture } = stage.add({ texture: engine.Texture.fromImage(context.canvas) })
    return ['#f00', '#00f'].map((color) => {
      context.fillStyle = color
      context.fillRect(0, 0, 20, 20)
      texture.update()
      return stage.look()[6]
    })
  })
  expect(letters).toEqual(['R', 'B'])
})

test('two games draw side by side, and one outlives the other', async ({ page }) => {
  await page.evaluate(() => void Object.assign(globalThis, { first: stage }))
  await page.evaluateHandle(buildStage)
  const pictures = await page.evaluate(() => {
    const { first } = globalThis as unknown as { first: typeof stage }
    const { texture } = first.add()
    stage.add({ texture, flipH: true })
    const both = [first.look(), stage.look()]
    first.game.destroy()
    return [...both, stage.look()]
  })
  expect(pictures).toEqual([UPRIGHT, '.... .GR. .WB. ....', '.... .GR. .WB. ....'])
})

test('a page whose policy forbids wasm and eval draws with the JS kernel', async ({ newPage }) => {
  const page = await newPage({ viewport: { width: 100, height: 100 } })
  await page.goto(servedUrl(BLANK_PAGE))
  const result = await page.evaluate(async () => {
    const policy = { httpEquiv: 'content-security-policy', content: "script-src 'self'" }
    document.head.append(Object.assign(document.createElement('meta'), policy))
    // Playwright's scripts are exempt from the policy, but the tasks that they start are not.
    await new Promise((resolve) => setTimeout(resolve))
    const canvas = document.body.appendChild(document.createElement('canvas'))
    const game = await engine.startGame({ canvas, autoRun: false, viewport: { width: 100, height: 100 } })
    const context = new OffscreenCanvas(20, 20).getContext('2d')
    context.fillStyle = '#0f0'
    context.fillRect(0, 0, 20, 20)
    game.scene.add(new engine.Sprite2D({ texture: engine.Texture.fromImage(context.canvas), x: 50, y: 50 }))
    game.step()
    return { kernel: game.kernel, green: readPixels(canvas).count([0, 255, 0]) }
  })
  expect(result).toEqual({ kernel: 'js', green: 400 })
})
