import type { Page } from 'playwright-core'
import { servedUrl } from './browser.ts'

/** Opens an example's page, and puts its game in the global `game`. */
export async function openExample(page: Page, name: string): Promise<void> {
  // The test server's root is the checkout, so it knows the example's public files by their full path.
  await page.route(new RegExp(`/${name}/(art/|sound/|maps/|folk)`), (route) =>
    route.continue({ url: route.request().url().replace(`/${name}/`, `/${name}/public/`) }),
  )
  await page.goto(servedUrl(`/examples/${name}/index.html`))
  await page.evaluate(`import('./src/main.ts').then(({ game }) => void (window.game = game))`)
}
