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

test('the lab page races a resized workload on a phone, and keeps the result and the choice', async ({ newPage }) => {
  const page = await newPage({ viewport: { width: 375, height: 700 } })
  const status = (hasText: string | RegExp) => page.locator('#status', { hasText }).waitFor({ timeout: 60_000 })
  const cells = (column: string) => page.locator(`#standings td:${column}`).allTextContents()
  await withSite(
    async (url) => {
      await page.goto(`${url}?workload=blend-add&scale=0.02`)
      await status(/^200 scripted sprites.*Ironbark, wasm: measuring/)
      await page.locator('#legend', { hasText: 'Drawing' }).waitFor()
      await page.selectOption('[name=contender]', 'js')
      const address = page.url()
      await page.getByRole('button').click()
      await status('The race is over')
      const table = await page.locator('table').textContent()
      expect(await page.locator('#status').textContent()).toContain(`${(await cells('first-child'))[0]} won`)
      expect(await cells('last-child')).toEqual(['same', 'same', 'same'])
      expect(await page.locator('#key').textContent()).toMatch(/Drawing.*A peer's frame/)
      expect([page.url(), await page.inputValue('[name=contender]')]).toEqual([address, 'js'])
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375)
      await page.waitForTimeout(600)
      expect(await page.locator('table').textContent()).toBe(table)

      await page.selectOption('[name=workload]', 'physics-walkers')
      await status(/warming up|measuring/)
      const ground = await page.frames()[1].evaluate(() => {
        const pen = document.querySelector('canvas')!.getContext('2d')!
        return [...pen.getImageData(640, 700, 1, 1).data]
      })
      expect(ground).toEqual([0x2c, 0x3a, 0x57, 255])
      await page.selectOption('[name=workload]', 'scripted-2k')
      await status(/^40 scripted sprites. Ironbark, JS/)
      await page.goto('about:blank')
    },
    { root: new URL('../../examples/lab', import.meta.url) },
  )
}, 120_000)
