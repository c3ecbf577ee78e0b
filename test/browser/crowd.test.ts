import { expect } from 'vitest'
import { screenshotPixels, test } from '../support/browser.ts'
import { openExample } from '../support/example.ts'

declare const game

test('the crowd example is played with real keys, and its guards turn baked as it zooms out', async ({ newPage }) => {
  const page = await newPage({ viewport: { width: 640, height: 360 } })
  await openExample(page, 'crowd')
  expect(await page.evaluate(() => game.scene.folk.childCount)).toBeGreaterThan(10_000)
  await page.keyboard.down('ArrowRight')
  await page.waitForFunction(() => game.scene.hero.x > 5 && game.scene.hero.player.currentAnimation === 'walk')
  await page.keyboard.up('ArrowRight')
  await page.keyboard.press('Space')
  await page.waitForFunction(() => game.scene.hero.getNode('Mouth').morphs.shout > 0.2)

  const [GLOW, RED_CAP] = [
    [255, 242, 160],
    [210, 72, 56],
  ]
  // The guards' feet cover more of their glow in some poses than in others.
  const glowing = async () => (await screenshotPixels(page)).count(GLOW, 8)
  await expect.poll(glowing, { timeout: 20_000 }).toBeGreaterThan(100)
  await page.evaluate(() => (game.scene.zoom = game.scene.camera.zoom = 0.5))
  const far = await screenshotPixels(page)
  expect(far.count(GLOW, 8)).toBeLessThan(5)
  expect(far.count(RED_CAP, 30)).toBeGreaterThan(2000)
})
