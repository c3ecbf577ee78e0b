import { expect } from 'vitest'
import { withSite } from '../../bench/runner/site.ts'
import { screenshotPixels, test } from '../support/browser.ts'

test('a production build of the flock runs its job in a worker, with no shared memory', async ({ newPage }) => {
  const page = await newPage({ viewport: { width: 640, height: 360 } })
  // A software GPU would take most of the time.
  await page.addInitScript(`const { drawElementsInstanced, drawArraysInstanced } = WebGL2RenderingContext.prototype
    window.resumeDrawing = () => Object.assign(WebGL2RenderingContext.prototype, { drawElementsInstanced, drawArraysInstanced })
    Object.assign(WebGL2RenderingContext.prototype, { drawElementsInstanced() {}, drawArraysInstanced() {} })`)
  await withSite(
    async (url) => {
      await page.goto(url)
      await page.locator('#worker-time', { hasText: 'ms a step' }).waitFor()
      expect(page.workers().map((worker) => worker.url())).toEqual([expect.stringMatching(/assets\/flocking-.*\.js$/)])
      expect(await page.evaluate(() => typeof SharedArrayBuffer)).toBe('undefined')

      await page.evaluate('resumeDrawing(), new Promise(requestAnimationFrame)')
      const pixels = await screenshotPixels(page)
      await page.goto('about:blank')
      const row = Array.from({ length: 640 }, (_, x) => pixels.at(x, 250))
      expect(row.filter(([red, green]) => red > green + 40).length).toBeGreaterThan(5)
      expect(row.filter(([red, green]) => green > red + 40).length).toBeGreaterThan(5)
    },
    { root: new URL('../../examples/flock', import.meta.url), isolated: false },
  )
})
