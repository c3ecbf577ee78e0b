import { expect } from 'vitest'
import { screenshotPixels, servedUrl, test } from '../support/browser.ts'

declare const game

test('the platformer starts, shows its level, and is played with real keys', async ({ newPage }) => {
  const page = await newPage({ viewport: { width: 800, height: 450 } })
  // The test server's root is the checkout, so it knows the example's public files by their full path.
  await page.route(/\/platformer\/(art|maps)\//, (route) =>
    route.continue({ url: route.request().url().replace('/platformer/', '/platformer/public/') }),
  )
  await page.goto(servedUrl('/examples/platformer/index.html'))
  await page.evaluate(`import('./src/main.ts').then(({ game }) => void (window.game = game))`)
  await page.waitForFunction(() => game.scene.fox.isOnFloor)
  const pixels = await screenshotPixels(page)
  const [soil, turf, fur] = [
    [0x8a, 0x55, 0x40],
    [0x6c, 0xc2, 0x4a],
    [0xf5, 0x82, 0x3b],
  ].map((color) => pixels.count(color, 4))
  expect([soil > 50_000, turf > 1000, fur > 100]).toEqual([true, true, true])

  await page.keyboard.down('ArrowRight')
  await page.waitForFunction(() => game.scene.fox.y < 340)
  await page.keyboard.up('ArrowRight')
  await page.keyboard.down('Space')
  await page.waitForFunction(() => !game.scene.fox.isOnFloor)
})
