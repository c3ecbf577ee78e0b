import type { Page } from 'playwright-core'
import type { PageContext, PageOptions, TestBrowser } from '../test-browser.ts'
import type { Driver } from './driver.ts'
import { launchFirefox } from './firefox.ts'
import { DrivenPage } from './page.ts'
import { TestProxy } from './proxy.ts'
import { launchWebKit } from './webkit.ts'

const LAUNCHERS = { firefox: launchFirefox, webkit: launchWebKit }
const CHROMIUM_ONLY = ['context', 'frames', 'getByLabel', 'getByRole', 'getByText', 'locator', 'on', 'workers']

/** Stock Firefox or WebKit. Playwright drives only its own builds of WebKit, which Debian does not have. */
export async function drivenBrowser(name: keyof typeof LAUNCHERS): Promise<TestBrowser> {
  const proxy = new TestProxy()
  const proxyPort = await proxy.listen()
  /** The rule for sound is set at launch, so each rule has a process, started when a test first asks for it. */
  const drivers = new Map<boolean, Promise<Driver>>()

  async function newPage(options: PageOptions, { errors, skip }: PageContext): Promise<Page> {
    const { viewport, blocksAutoplay = false, ...others } = options
    for (const option in others) skip(`Only Chromium's pages take "${option}".`)
    if (!drivers.has(blocksAutoplay)) drivers.set(blocksAutoplay, LAUNCHERS[name]({ proxyPort, blocksAutoplay }))
    const driver = await drivers.get(blocksAutoplay)!
    proxy.interception = { routes: [], scripts: [], report: (message) => errors.push(message) }
    const page = new DrivenPage(await driver.openTab(), proxy.interception)
    await page.setViewportSize(viewport ?? { width: 1280, height: 720 })
    for (const member of CHROMIUM_ONLY) {
      Object.defineProperty(page, member, { get: () => skip(`Only Chromium's pages have "${member}".`) })
    }
    return page as unknown as Page
  }

  return {
    newPage,
    async close() {
      await Promise.allSettled([...drivers.values()].map(async (driver) => (await driver).quit()))
      proxy.close()
    },
  }
}
