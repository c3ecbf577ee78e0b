import { expect } from 'vitest'
import { BLANK_PAGE, servedUrl, test } from '../support/browser.ts'
import type { tiles as Tiles } from './tilemap-stage.ts'

declare const tiles: typeof Tiles

async function open(newPage, deviceScaleFactor = 1) {
  const page = await newPage({ deviceScaleFactor })
  await page.goto(servedUrl(BLANK_PAGE))
  await page.evaluate(`import('/test/browser/tilemap-stage.ts').then(() => {})`)
  return page
}

test.for([1, 1.25, 2])('no seam opens and no neighbour bleeds in at pixel ratio %d', async (ratio, { newPage }) => {
  const page = await open(newPage, ratio)
  const { wrong, width } = await page.evaluate(async () => {
    const wrong: string[] = []
    let width = 0
    for (const pixelArt of [false, true]) {
      const { game, tileSet, layer, camera, shoot } = await tiles.start({ pixelArt })
      const rows = Array.from({ length: 12 }, (_, y) => (y >> 2 === 1 ? 'RRRRGGGGRRRR' : 'R'.repeat(12)))
      for (const filter of ['nearest', 'linear'] as const) {
        layer.fillCells(new engine.Rect2(-30, -30, 60, 60), tileSet.addAtlas(tiles.paint(rows, filter)).addTile(1, 1))
        layer.ySort = filter === 'linear'
        for (const zoom of [1, 1.37, 3]) {
          camera.zoom = zoom
          for (let step = 0; step < 11; step++) {
            camera.position = { x: step * 0.1, y: step * -0.1 }
            const pixels = shoot()
            width = pixels.width
            if (pixels.count([0, 255, 0]) < width * pixels.height) wrong.push([pixelArt, filter, zoom, step].join())
          }
        }
      }
      game.destroy()
    }
    return { wrong, width }
  })
  expect({ wrong, width }).toEqual({ wrong: [], width: 96 * ratio })
})

test('the eight orientations of a plain picture, and of one that its atlas turned and trimmed', async ({ newPage }) => {
  const page = await open(newPage)
  const seen = await page.evaluate(async () => {
    const { tileSet, layer, shoot } = await tiles.start({ tileSize: 3 })
    const letters = { '255,0,0': 'R', '0,255,0': 'G', '255,255,255': 'W', '255,255,0': 'Y', '0,0,255': '.' }
    const plain = tiles.paint(['RG', 'WY']).region(new engine.Rect2(0, -1, 3, 3))
    const [key] = Object.getOwnPropertySymbols(plain)
    const { page, texels } = tiles.paint(['WR', 'YG'])[key]()
    const turned = new engine.Texture(() => ({ ...plain[key](), page, texels, rotated: true }))
    return [plain, turned].map((texture) =>
      [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => {
        const orientation = { flipH: (bits & 1) > 0, flipV: (bits & 2) > 0, transpose: (bits & 4) > 0 }
        layer.setCell({ x: 0, y: 0 }, tileSet.addTile(texture), orientation)
        const pixels = shoot()
        return [0, 1, 2]
          .map((y) => [0, 1, 2].map((x) => letters[pixels.at(x, y).slice(0, 3).join()]).join(''))
          .join(' ')
      }),
    )
  })
  const expected = [
    '... RG. WY.',
    '... .GR .YW',
    'WY. RG. ...',
    '.YW .GR ...',
    '.RW .GY ...',
    'WR. YG. ...',
    '... .GY .RW',
    '... YG. WR.',
  ]
  expect(seen).toEqual([expected, expected])
})

test('tiles 10,000,000 pixels out are drawn as at the origin, on a minimap too', async ({ newPage }) => {
  const page = await open(newPage)
  const { differences, moves, blue } = await page.evaluate(async () => {
    const { game, camera, shoot, scatter } = await tiles.start()
    scatter(0, 0)
    scatter(2_500_000, -2_500_000)
    camera.zoom = 4
    const minimap = game.scene.add(new engine.SubViewport({ width: 32, height: 32, world: game.tree.root }))
    const eye = minimap.add(new engine.Camera2D({ zoom: 4 }))
    game.scene.add(new engine.CanvasLayer()).add(new engine.Sprite2D({ texture: minimap.texture, x: 16, y: 16 }))
    const pan = (main: number, other: number) =>
      Array.from({ length: 8 }, (_, step) => {
        camera.position = { x: main + step * 0.25, y: -main }
        eye.position = { x: other + 2 - step * 0.25, y: -other }
        return shoot()
      })
    const near = pan(0, 0)
    return {
      differences: [pan(1e7, 0), pan(0, 1e7)].flatMap((far) => far.map((shot, i) => shot.countDifferences(near[i]))),
      moves: near.slice(1).filter((shot, i) => shot.countDifferences(near[i]) > 0).length,
      blue: near[0].count([0, 0, 255]),
    }
  })
  expect({ differences, moves, blue }).toEqual({ differences: Array(16).fill(0), moves: 7, blue: 0 })
})

test('tiles come back after each of three context losses, with the edits made meanwhile', async ({ newPage }) => {
  const page = await open(newPage)
  const differences = await page.evaluate(async () => {
    const { canvas, game, layer, shoot, scatter } = await tiles.start()
    scatter(0, 0)
    const control = canvas.getContext('webgl2')!.getExtension('WEBGL_lose_context')!
    const after = (type: string) =>
      new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve), { once: true }))
    const first = shoot()
    const differences: number[] = []
    for (let loss = 0; loss < 3; loss++) {
      control.loseContext()
      await after('webglcontextlost')
      if (loss === 1) layer.setCell({ x: 3, y: 3 }, null)
      game.step()
      control.restoreContext()
      await after('webglcontextrestored')
      differences.push(shoot().countDifferences(first))
    }
    return differences
  })
  expect(differences).toEqual([0, 16, 16])
})

test('a layer hears a pointer on its tiles, and not between them', async ({ newPage }) => {
  const page = await open(newPage)
  const clicks = await page.evaluate(async () => {
    const { game, layer, tileSet } = await tiles.start()
    layer.setCell({ x: 2, y: 3 }, tileSet.addAtlas(tiles.paint(Array(4).fill('GGGG'))).addTile(0, 0))
    const clicks: string[] = []
    layer.clicked.connect(({ global }) => clicks.push(String(layer.localToMap(global))))
    for (const x of [10, 14]) {
      game.step()
      engine.simulateInput(game.tree).click({ x, y: 14 })
    }
    game.step()
    return clicks
  })
  expect(clicks).toEqual(['(2, 3)'])
})
