import { expect } from 'vitest'
import { FILES, PROBES } from '../formats/tiled/fixtures.ts'
import { contentsOf } from '../resources/assets/support.ts'
import { test } from '../support/browser.ts'

declare const tiled

test('a Tiled map draws each of the eight orientations, and a flipped, scaled tile object', async ({ page }) => {
  await page.route('**/levels/**', (route) =>
    route.fulfill({ body: contentsOf(FILES[decodeURIComponent(route.request().url().split('/levels/')[1])]) }),
  )
  await page.evaluate(() => loadEntry('tiled'))
  const drawn = await page.evaluate(async (probes) => {
    const canvas = document.body.appendChild(document.createElement('canvas'))
    const game = await engine.startGame({ canvas, autoRun: false, assetRoot: '/levels/', modules: [tiled.tiled()] })
    game.scene.add((await game.tree.assets.load<any>(tiled.tiledMap('maps/slopes.tmj'))).instantiate())
    game.step()
    const pixels = readPixels(canvas)
    return probes.map(({ x, y }) => ({ x, y, isSolid: pixels.at(x, y)[0] > 128 }))
  }, PROBES)
  expect(drawn).toEqual(PROBES)
})
