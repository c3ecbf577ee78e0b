import { chromium } from 'playwright-core'
import { inject } from 'vitest'
import { CHROMIUM_MISSING } from '../../scripts/chromium.ts'
import type { TestBrowser } from './test-browser.ts'

/** Connects to the Chromium of start-chromium.ts. */
export async function chromiumBrowser(): Promise<TestBrowser> {
  const endpoint = inject('chromiumEndpoint')
  const browser = endpoint ? await chromium.connect(endpoint) : undefined
  return {
    async newPage({ blocksAutoplay, ...options }, { errors, skip }) {
      if (!browser) return skip(CHROMIUM_MISSING)
      if (blocksAutoplay) return skip('In Chromium each page.evaluate counts as a gesture.')
      const page = await browser.newPage(options)
      page.on('pageerror', (error) => errors.push(error.stack || error.message))
      page.on('console', (message) => {
        if (message.type() === 'error') errors.push(`${message.text()} (${message.location().url})`)
      })
      return page
    },
    close: async () => browser?.close(),
  }
}
