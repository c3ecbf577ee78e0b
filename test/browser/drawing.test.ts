import type { Texture } from 'ironbark'
import type { Page } from 'playwright-core'
import { expect } from 'vitest'
import { BLANK_PAGE, servedUrl, test as base } from '../support/browser.ts'

declare const stage: Awaited<ReturnType<typeof buildStage>>

/** Runs in the page. Starts an 80 x 40 game on black, and leaves it with some tools in the global `stage`. */
async function buildStage() {
  const canvas = document.body.appendChild(document.createElement('canvas'))
  const game = await engine.startGame({
    canvas,
    autoRun: false,
    viewport: { width: 80, height: 40 },
    layers: engine.defineLayers({ shadows: {}, world: {}, actors: { ySort: true }, hud: { space: 'screen' } }),
  })
  const COLORS = {
    '.': [0, 0, 0],
    R: [255, 0, 0],
    G: [0, 255, 0],
    B: [0, 0, 255],
    W: [255, 255, 255],
    Y: [255, 255, 0],
  }
  function shoot() {
    game.step()
    return readPixels(canvas)
  }
  const tools = {
    game,
    canvas,
    shoot,
    /** A texture with a 10 x 10 square for each letter of rows such as `'RG BW'`. */
    paint(picture: string): Texture {
      const rows = picture.split(' ')
      const context = new OffscreenCanvas(rows[0].length * 10, rows.length * 10).getContext('2d')!
      rows.forEach((row, y) =>
        row.split('').forEach((letter, x) => {
          context.fillStyle = `rgb(${COLORS[letter]})`
          context.fillRect(x * 10, y * 10, 10, 10)
        }),
      )
      return engine.Texture.fromImage(context.canvas)
    },
    /** The screen in the same form. */
    look(): string {
      const pixels = shoot()
      const letterAt = (x: number, y: number) =>
        Object.keys(COLORS).find((letter) => COLORS[letter].join() === pixels.at(x, y).slice(0, 3).join()) ?? '?'
      return [5, 15, 25, 35].map((y) => [5, 15, 25, 35, 45, 55, 65, 75].map((x) => letterAt(x, y)).join('')).join(' ')
    },
  }
  Object.assign(globalThis, { stage: tools })
  return tools
}

const test = base.extend<{ page: Page }>({
  page: async ({ newPage }, use) => {
    const page = await newPage({ viewport: { width: 80, height: 40 } })
    await page.goto(servedUrl(BLANK_PAGE))
    await page.evaluateHandle(buildStage)
    await use(page)
  },
})

test('a ColorRect covers exactly its rectangle, and clipRect cuts it', async ({ page }) => {
  const result = await page.evaluate(() => {
    const rect = stage.game.scene.add(new engine.ColorRect({ x: 10, y: 10, width: 30, height: 20, color: 0xff0000 }))
    const whole = [stage.look(), stage.shoot().count([255, 0, 0])]
    rect.clipRect = new engine.Rect2(10, 0, 100, 10)
    return [...whole, stage.look()]
  })
  expect(result).toEqual(['........ .RRR.... .RRR.... ........', 600, '........ ..RR.... ........ ........'])
})

test('an animated sprite shows each of its frames in turn', async ({ page }) => {
  const pictures = await page.evaluate(() => {
    const strip = stage.paint('RGB')
    const frames = [0, 10, 20].map((x) => strip.region(new engine.Rect2(x, 0, 10, 10)))
    const spriteFrames = new engine.SpriteFrames({ cycle: { frames, fps: 20 } })
    stage.game.scene.add(new engine.AnimatedSprite2D({ spriteFrames, autoplay: 'cycle', x: 5, y: 5 }))
    return Array.from({ length: 4 }, () => [stage.look()[0], stage.game.step(2)][0]).join('')
  })
  expect(pictures).toBe('RGBR')
})

test('a nine-slice sprite keeps its corners, with no seam or bleeding', async ({ page }) => {
  const result = await page.evaluate(() => {
    const texture = stage.paint('RGR BWB RGY')
    stage.game.scene.add(new engine.NineSliceSprite2D({ texture, borders: 10, width: 80, height: 40 }))
    return [stage.look(), stage.shoot().count([255, 255, 255])]
  })
  expect(result).toEqual(['RGGGGGGR BWWWWWWB BWWWWWWB RGGGGGGY', 1200])
})

test('a tiling sprite repeats a part of an atlas, moved, scaled and blended', async ({ page }) => {
  const pictures = await page.evaluate(() => {
    const texture = stage.paint('YYYY YRGY YBWY YYYY').region(new engine.Rect2(10, 10, 20, 20))
    const tiles = stage.game.scene.add(new engine.TilingSprite2D({ texture, x: 10, width: 50, height: 30 }))
    const pictures = [stage.look()]
    tiles.tileOffset = { x: 2e12 + 10, y: -10 }
    pictures.push(stage.look())
    tiles.tileOffset = { x: 0, y: 0 }
    tiles.tileScale = { x: 2, y: 1 }
    pictures.push(stage.look())
    stage.game.scene.add(new engine.TilingSprite2D({ texture: stage.paint('G'), width: 80, blendMode: 'add' }))
    return [...pictures, stage.look()]
  })
  expect(pictures).toEqual([
    '.RGRGR.. .BWBWB.. .RGRGR.. ........',
    '.WBWBW.. .GRGRG.. .WBWBW.. ........',
    '.RRGGR.. .BBWWB.. .RRGGR.. ........',
    'GYYGGYGG .BBWWB.. .RRGGR.. ........',
  ])
})

test('a tiling sprite turns back a frame that an atlas rotated, and keeps its trimmed margin', async ({ page }) => {
  const picture = await page.evaluate(() => {
    const whole = stage.paint('RG BW')
    const frame = whole[Object.getOwnPropertySymbols(whole)[0]]()
    const packed = { ...frame, rotated: true, width: 30, content: new engine.Rect2(10, 0, 20, 20) }
    stage.game.scene.add(new engine.TilingSprite2D({ texture: new engine.Texture(() => packed), width: 80 }))
    return stage.look()
  })
  expect(picture).toBe('.GW.GW.G .RB.RB.R ........ ........')
})

test('a parallax texture fills the view wherever the camera goes', async ({ page }) => {
  const result = await page.evaluate(() => {
    const { scene } = stage.game
    const sky = scene.add(new engine.Parallax2D({ texture: stage.paint('RGB'), scrollScale: 0.5, repeat: 'x' }))
    const camera = scene.add(new engine.Camera2D({ x: 40, y: 20 }))
    const pictures = [stage.look()]
    camera.position = { x: 40 + 6e8 + 20, y: 0 }
    pictures.push(stage.look())
    sky.repeat = 'both'
    camera.zoom = 0.3
    camera.rotation = 0.6
    return [...pictures, stage.shoot().count([0, 0, 0])]
  })
  expect(result).toEqual(['RGBRGBRG ........ ........ ........', '........ GBRGBRGB ........ ........', 0])
})

test('a level of detail gives way to the next as the camera zooms out', async ({ page }) => {
  const pictures = await page.evaluate(() => {
    const node = stage.game.scene.add(new engine.LevelOfDetail2D({ diameter: 40, thresholds: [30] }))
    for (const letter of 'RG') node.add(new engine.Sprite2D({ texture: stage.paint(letter), scale: { x: 4, y: 4 } }))
    const camera = stage.game.scene.add(new engine.Camera2D())
    return [1, 0.5].map((zoom) => ((camera.zoom = zoom), stage.look()))
  })
  expect(pictures).toEqual(['..RRRR.. ..RRRR.. ..RRRR.. ..RRRR..', '........ ...GG... ...GG... ........'])
})

test('all shadows lie under all bodies, and a layer fades as a whole', async ({ page }) => {
  const result = await page.evaluate(() => {
    const { scene, tree } = stage.game
    for (const x of [10, 30]) {
      const body = scene.add(new engine.ColorRect({ x, width: 10, height: 30, color: 0xff0000 }))
      body.add(new engine.ColorRect({ x: -20, y: 20, width: 50, height: 20, color: 0x0000ff, drawLayer: 'shadows' }))
    }
    const picture = stage.look()
    tree.layers.get('shadows').alpha = 0.2
    return [picture, stage.shoot().at(55, 35)]
  })
  expect(result).toEqual(['.R.R.... .R.R.... BRBRBB.. BBBBBB..', [0, 0, 51, 255]])
})

test.for(['node', 'layer'])(
  'a tie in a y-sorted %s never flickers, and the top node takes the click',
  async (kind, { page }) => {
    const colors = await page.evaluate((kind) => {
      const { scene, tree } = stage.game
      const parent = kind === 'node' ? scene.add(new engine.Node2D({ ySort: true })) : tree.layers.get('actors')
      const clicks: string[] = []
      const add = (color: number, x: number, y: number) =>
        parent.add(new engine.ColorRect({ color, x, y, width: 20, height: 20 }))
      const stray = () => add(0x0000ff, 40, Math.floor(tree.rng.float() * 5) * 5)
      const crowd = Array.from({ length: 100 }, stray)
      const [older, younger] = [add(0xff0000, 0, 10), add(0x00ff00, 0, 10)]
      older.clicked.connect(() => clicks.push('older'))
      younger.clicked.connect(() => clicks.push('younger'))
      crowd.push(...Array.from({ length: 100 }, stray))
      const colors = new Set<string>()
      for (let frame = 0; frame < 300; frame++) {
        for (const node of crowd)
          node.position = { x: 40 + tree.rng.float() * 200, y: Math.floor(tree.rng.float() * 5) * 5 }
        crowd.splice(Math.floor(tree.rng.float() * 200), 1, stray())[0].queueFree()
        colors.add(stage.shoot().at(10, 20).join())
      }
      Object.assign(globalThis, { tie: { clicks, older, parent } })
      return [...colors]
    }, kind)
    expect(colors).toEqual(['0,255,0,255'])
    await page.mouse.click(10, 20)
    const after = await page.evaluate(() => {
      const { clicks, older, parent } = globalThis['tie']
      stage.game.step()
      older.y = 11
      const sorted = stage.shoot().at(10, 20)
      if (parent instanceof engine.Node2D) parent.ySort = false
      else for (const node of parent.nodes) node.reparent(stage.game.scene)
      return [clicks, sorted, stage.shoot().at(10, 20)]
    })
    expect(after).toEqual([['younger'], [255, 0, 0, 255], [0, 255, 0, 255]])
  },
)
