import { expect } from 'vitest'
import { screenshotPixels, test } from '../support/browser.ts'
import { openExample } from '../support/example.ts'

declare const game

test('the platformer starts, shows its level, and is played with real keys', async ({ newPage }) => {
  const page = await newPage({ viewport: { width: 800, height: 450 } })
  await openExample(page, 'platformer')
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
