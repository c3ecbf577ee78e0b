import type { Browser } from 'playwright-core'
import { HEIGHT, WIDTH } from './rules.ts'

/** Chromium's network conditions: milliseconds added to each request, and bytes a second. */
export interface Network {
  readonly latency: number
  readonly downloadThroughput: number
}

export interface Visit {
  /** Milliseconds from the start of navigation until the engine made the draw call that showed the sprite. */
  readonly called: number
  /** Until the GPU had finished that call, which includes compiling its shader. */
  readonly drawn: number
  /** The bodies of all responses, as sent. */
  readonly bytes: number
}

/**
 * Looks at the middle of the canvas after each draw call, which makes the GPU finish, and notes when the sprite first
 * shows there and when it has left. It is text because tsx adds its own helpers to a function.
 */
const PROBE = `
  const pixel = new Uint8Array(4)
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const name of Object.keys(prototype).filter((key) => /^draw(Arrays|Elements)/.test(key))) {
      const draw = prototype[name]
      prototype[name] = function (...args) {
        const called = performance.now()
        draw.apply(this, args)
        const { drawingBufferWidth: width, drawingBufferHeight: height } = this
        this.readPixels(width >> 1, height >> 1, 1, 1, this.RGBA, this.UNSIGNED_BYTE, pixel)
        if (pixel[0] > 250 && pixel[1] < 5) window.shownAt ??= { called, drawn: performance.now() }
        else if (window.shownAt) window.hasMoved = true
      }
    }
  }`

/** Chromium is still closing the last tab and setting up the new one, which the next game should not pay for. */
const SETTLING_MS = 1000

const BYTES = `performance.getEntries().reduce((sum, entry) => sum + (entry.encodedBodySize ?? 0), 0)`

/** Opens a game as a new player does, with nothing cached, and checks that it answers to its key. */
export async function visit(browser: Browser, url: string, network: Network | null): Promise<Visit> {
  const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } })
  try {
    page.on('pageerror', (error) => console.error(error))
    await page.addInitScript(PROBE)
    if (network) {
      const session = await page.context().newCDPSession(page)
      await session.send('Network.enable')
      await session.send('Network.emulateNetworkConditions', { ...network, offline: false, uploadThroughput: -1 })
    }
    await page.waitForTimeout(SETTLING_MS)
    await page.goto(url)
    // Polling on each display frame would keep the page drawing while it loads.
    await page.waitForFunction('window.shownAt', null, { polling: 50 })
    await page.keyboard.down('ArrowRight')
    await page.waitForFunction('window.hasMoved')
    return await page.evaluate(`({ ...shownAt, bytes: ${BYTES} })`)
  } finally {
    await page.close()
  }
}
