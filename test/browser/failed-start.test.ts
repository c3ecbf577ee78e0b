import { expect } from 'vitest'
import { png } from '../resources/assets/support.ts'
import { BLANK_PAGE, servedUrl, test } from '../support/browser.ts'

/** Runs in the page. Resolves to the error's code. */
function startWith(path: string) {
  class Level extends engine.Scene {
    static override assets = [engine.tex(path)]
  }
  return engine.startGame({ main: Level }).catch((error) => error.code)
}

test('a missing file is named on the page, as text that a phone can read', async ({ newPage, pageErrors }) => {
  const page = await newPage({ viewport: { width: 360, height: 640 }, isMobile: true })
  await page.goto(servedUrl(BLANK_PAGE))
  await page.route('**/*.png', (route) => route.fulfill({ status: 404 }))
  const name = `<img src=x>${'long'.repeat(30)}.png`
  expect(await page.evaluate(startWith, name)).toBe('ASSET_LOAD_FAILED')
  const alert = page.getByRole('alert')
  expect(await alert.innerText()).toContain(`Could not load "${name}". The server answered 404`)
  const { overflow, textHeight } = await alert.evaluate((panel) => ({
    overflow: panel.scrollWidth - panel.clientWidth,
    textHeight: parseFloat(getComputedStyle(panel).fontSize) * visualViewport!.scale,
  }))
  expect(overflow).toBe(0)
  expect(textHeight).toBeCloseTo(16, 1)
  expect(pageErrors.splice(0)).toEqual([expect.stringContaining('404')])

  await page.keyboard.press('Tab')
  await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')])
  expect(await alert.count()).toBe(0)
})

test('a damaged picture is named, until a start succeeds', async ({ page }) => {
  await page.route('**/cut.png', (route) => route.fulfill({ body: png(8, 8).subarray(0, 30) }))
  await page.evaluate(startWith, 'cut.png')
  await page.evaluate(startWith, 'cut.png')
  expect(await page.getByRole('alert').innerText()).toMatch(/"cut.png". It is not a whole PNG/)
  await page.evaluate(() => engine.startGame({ autoRun: false }).then(() => {}))
  expect(await page.getByRole('alert').count()).toBe(0)
})

test('with no WebGL 2 the message covers the page’s canvas, follows it, and leaves with it', async ({ page }) => {
  const canvas = await page.evaluateHandle(async () => {
    document.body.innerHTML = '<main style="margin:30px;position:relative"><p>Play</p><canvas></canvas></main>'
    const canvas = document.querySelector('canvas')!
    canvas.style.cssText = 'width:50%;height:300px;margin-left:10%'
    canvas.getContext = () => null
    await engine.startGame({ canvas }).catch(() => {})
    return canvas
  })
  const alert = page.getByRole('alert')
  expect(await alert.innerText()).toContain('no WebGL 2')
  expect(await alert.boundingBox()).toEqual(await canvas.boundingBox())
  await page.setViewportSize({ width: 660, height: 500 })
  await expect.poll(() => alert.boundingBox()).toEqual(await canvas.boundingBox())
  await canvas.evaluate((canvas) => canvas.remove())
  await expect.poll(() => page.locator('.ironbark-error').count()).toBe(0)
})

test('nothing is shown when the game shows its own message, or over a game that is running', async ({ page }) => {
  const codes = await page.evaluate(async () => {
    const canvas = document.body.appendChild(document.createElement('canvas'))
    await engine.startGame({ canvas, autoRun: false })
    const starts = [engine.startGame({ canvas }), engine.startGame({ showStartError: false, viewport: { width: 0 } })]
    return Promise.all(starts.map((start) => start.catch((error) => error.code)))
  })
  expect(codes).toEqual(['INVALID_ARGUMENT', 'INVALID_ARGUMENT'])
  expect(await page.locator('.ironbark-error').count()).toBe(0)
})
