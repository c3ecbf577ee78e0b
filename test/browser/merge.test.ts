import { expect } from 'vitest'
import { screenshotPixels, test } from '../support/browser.ts'
import { openExample } from '../support/example.ts'

declare const game

test('merge is played with real touches on a phone', async ({ newPage }) => {
  const page = await newPage({ viewport: { width: 225, height: 400 }, hasTouch: true, isMobile: true })
  await openExample(page, 'merge')
  const session = await page.context().newCDPSession(page)
  const touch = (type, x?) => session.send('Input.dispatchTouchEvent', { type, touchPoints: x ? [{ x, y: 240 }] : [] })
  await page.evaluate(() => {
    game.scene.dropper.nextRank = 0
    game.tree.timeScale = 2
  })

  await touch('touchStart', 180)
  await touch('touchMove', 60)
  await page.waitForFunction(() => Math.abs(game.scene.dropper.x - 200) < 1)
  await touch('touchCancel')
  await touch('touchStart', 72)
  await page.waitForFunction(() => Math.abs(game.scene.dropper.x - 240) < 1)
  expect(await page.evaluate(() => game.scene.jar.planets.size)).toBe(0)
  await touch('touchEnd')
  await page.waitForFunction(() => game.scene.jar.planets.size === 1 && game.scene.dropper.isLoaded)
  await page.touchscreen.tap(72, 240)
  await page.waitForFunction(() => game.scene.score === 2)

  const pinkInJar = async () => {
    const pixels = await screenshotPixels(page)
    const floor = Array.from({ length: 180 }, (_, x) => pixels.at(22 + x, 352))
    return floor.filter(([red, green, blue]) => red > 180 && red > green + 50 && blue > green).length
  }
  await expect.poll(pinkInJar, { timeout: 10_000 }).toBeGreaterThan(8)
})
