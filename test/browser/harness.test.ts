// What the other tests take for granted in each browser.
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { expect } from 'vitest'
import { BLANK_PAGE, browserName, servedUrl, test } from '../support/browser.ts'

test('each kind of error in a page reaches the test', async ({ page, pageErrors }) => {
  await page.evaluate(() => {
    const script = document.createElement('script')
    script.text = `console.error('logged'); Promise.reject(new Error('rejected')); throw new Error('thrown')`
    document.head.append(script)
  })
  await expect.poll(() => pageErrors.length, { timeout: 10_000 }).toBe(3)
  expect(pageErrors.splice(0).join()).toMatch(/logged.*thrown.*rejected/s)
  await expect(page.evaluate(() => Promise.reject(new Error('refused')))).rejects.toThrow('refused')
})

test('values go to a page and back whole, and the next page has storage of its own', async ({ page, newPage }) => {
  const twice = { text: '</script>\u2028é' }
  const value = [undefined, null, NaN, -0, -Infinity, new Uint8Array([1, 255]), twice, twice]
  expect(await page.evaluate((value) => (localStorage.setItem('left', 'behind'), value), value)).toStrictEqual(value)
  await page.close()
  const next = await newPage()
  await next.goto(servedUrl(BLANK_PAGE))
  expect(await next.evaluate(() => localStorage.length)).toBe(0)
})

test.skipIf(browserName === 'chromium')('a page reaches no server but the tests’ own', async ({ page }) => {
  let requests = 0
  const other = createServer((_, response) => (requests++, response.end())).listen(0, '127.0.0.1')
  await once(other, 'listening')
  const url = `http://127.0.0.1:${(other.address() as AddressInfo).port}/`
  await page.evaluate((url) => fetch(url, { mode: 'no-cors' }).then(() => {}), url).finally(() => other.close())
  expect(requests).toBe(0)
})
