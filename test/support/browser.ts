import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core'
import { test as base, expect, inject } from 'vitest'
import { CHROMIUM_MISSING } from '../../scripts/chromium.ts'
import { Pixels } from './pixels.ts'

/** The URL of a file in the checkout, on the dev server of the `browser` project. */
export const servedUrl = (path: string): string => new URL(path, inject('devServerUrl')).href

/** An empty page whose globals `engine` and `readPixels` are described in blank.ts. */
export const BLANK_PAGE = '/test/support/blank.html'

interface Fixtures {
  browser: Browser | undefined
  /** Console errors and uncaught exceptions. Any left at the end fail the test: take out those that it expects. */
  pageErrors: string[]
  /** Opens a tab with storage of its own, which has not yet gone anywhere. It is closed after the test. */
  newPage: (options?: BrowserContextOptions) => Promise<Page>
  /** A 1280 x 720 tab that has loaded `BLANK_PAGE`. */
  page: Page
}

/**
 * Vitest's `test` with browser fixtures. A test that uses one is skipped when there is no Chromium.
 *
 *     test('draws', async ({ page }) => {
 *       const color = await page.evaluate(async () => {
 *         const canvas = document.body.appendChild(document.createElement('canvas'))
 *         const game = await engine.startGame({ canvas, autoRun: false })
 *         game.step()
 *         return readPixels(canvas).at(10, 10)
 *       })
 *       expect(color).toEqual([0, 0, 0, 255])
 *     })
 */
export const test = base.extend<Fixtures>({
  browser: [
    // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      const endpoint = inject('chromiumEndpoint')
      const browser = endpoint ? await chromium.connect(endpoint) : undefined
      await use(browser)
      await browser?.close()
    },
    { scope: 'file' },
  ],

  pageErrors: async ({ task }, use) => {
    const errors: string[] = []
    await use(errors)
    expect(errors, `errors in the page of "${task.name}"`).toEqual([])
  },

  newPage: async ({ browser, pageErrors, skip }, use) => {
    if (!browser) return skip(CHROMIUM_MISSING)
    const pages: Page[] = []
    await use(async (options) => {
      const page = await browser.newPage(options)
      pages.push(page)
      page.on('pageerror', (error) => pageErrors.push(error.stack || error.message))
      page.on('console', (message) => {
        if (message.type() === 'error') pageErrors.push(`${message.text()} (${message.location().url})`)
      })
      return page
    })
    await Promise.all(pages.map((page) => page.close()))
  },

  page: async ({ newPage }, use) => {
    const page = await newPage()
    await page.goto(servedUrl(BLANK_PAGE))
    await use(page)
  },
})

/** What the tab shows, HTML included. Slower than `readPixels`, but it works on any page at any time. */
export async function screenshotPixels(page: Page): Promise<Pixels> {
  const png = new Uint8Array(await page.screenshot())
  const { width, height, data } = await page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([bytes]))
    const { width, height } = image
    const context = new OffscreenCanvas(width, height).getContext('2d')!
    context.drawImage(image, 0, 0)
    return { width, height, data: context.getImageData(0, 0, width, height).data }
  }, png)
  return new Pixels(width, height, data)
}
