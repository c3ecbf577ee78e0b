import { chromium } from 'playwright-core'
import type { TestProject } from 'vitest/node'
import { CHROMIUM_MISSING, chromiumOptions, findChromium } from '../../scripts/chromium.ts'

declare module 'vitest' {
  interface ProvidedContext {
    chromiumEndpoint?: string
  }
}

/** Starts the Chromium that all of a project's test files share. */
export default async function startChromium(project: TestProject) {
  if (!findChromium() && process.env.REQUIRE_BROWSER !== '1') {
    console.warn(`Skipping the tests of "${project.name}" that need a browser. ${CHROMIUM_MISSING}`)
    return
  }
  const server = await chromium.launchServer({ ...chromiumOptions(), host: '127.0.0.1' })
  project.provide('chromiumEndpoint', server.wsEndpoint())
  return () => server.close()
}
