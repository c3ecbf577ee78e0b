import { expect } from 'vitest'
import { withSite } from '../../bench/runner/site.ts'
import { test } from '../support/browser.ts'

test('a built page compares its own scene on both kernels, leaves nothing behind, and learns what it threw', async ({
  newPage,
}) => {
  const page = await newPage({ viewport: { width: 64, height: 36 } })
  const fetchedJsKernel: (string | null)[] = []
  page.on('request', (request) => {
    if (request.url().includes('js-build'))
      fetchedJsKernel.push(new URL(request.frame().url()).searchParams.get('ironbark-realm'))
  })
  await withSite(
    async (url) => {
      await page.goto(url, { waitUntil: 'commit' })
      const { times, divergedAt } = JSON.parse((await page.locator('output', { hasText: 'times' }).textContent())!)
      expect(divergedAt).toBeNull()
      expect(Math.min(times.draw.wasm, times.draw.js)).toBeGreaterThan(0)
      expect(fetchedJsKernel).toEqual(['js'])
      expect(await page.evaluate(() => [window.length, localStorage.length])).toEqual([0, 0])

      await page.goto(`${url}?throws`, { waitUntil: 'commit' })
      expect(await page.locator('output', { hasText: 'code' }).textContent()).toMatch(
        /COMPARISON_FAILED.*wasm kernel.*Lost my way/,
      )
    },
    { root: new URL('compare-page', import.meta.url) },
  )
})

test('the lab page resizes a workload, and finds that Ironbark and PixiJS compute the same scene', async ({
  newPage,
}) => {
  const page = await newPage({ viewport: { width: 640, height: 480 } })
  await withSite(
    async (url) => {
      await page.goto(`${url}?workload=scripted-2k&scale=0.02`)
      await page.locator('#status', { hasText: '40 scripted sprites. Ironbark, wasm: measuring' }).waitFor()
      await page.locator('#legend', { hasText: 'Drawing' }).waitFor()
      await page.selectOption('[name=contender]', 'pixi')
      await page.locator('#legend', { hasText: "A peer's frame" }).waitFor()
      await expect
        .poll(() => page.locator('#standings td:last-child').allTextContents(), { timeout: 10_000 })
        .toEqual(['same', 'same'])
      await page.goto('about:blank')
    },
    { root: new URL('../../examples/lab', import.meta.url) },
  )
})
