import { existsSync, readdirSync } from 'node:fs'
import type { Page } from 'playwright-core'
import { EXAMPLES } from '../../scripts/gallery.ts'
import { servedUrl } from './served.ts'

export async function visitExample(page: Page, name: string): Promise<void> {
  // The test server's root is the checkout, so it knows the example's public files by their full path.
  const folder = `/examples/${name}/`
  const entries = existsSync(`${EXAMPLES}/${name}/public`) ? readdirSync(`${EXAMPLES}/${name}/public`) : []
  for (const entry of entries) {
    await page.route(new RegExp(folder + entry), (route) =>
      route.continue({ url: route.request().url().replace(folder, `${folder}public/`) }),
    )
  }
  await page.goto(servedUrl(`${folder}index.html`))
}

/** Opens an example's page, and puts its game in the global `game`. */
export async function openExample(page: Page, name: string): Promise<void> {
  await visitExample(page, name)
  await page.evaluate(
    `import('${servedUrl(`/examples/${name}/src/main.ts`)}').then(({ game }) => void (window.game = game))`,
  )
}
