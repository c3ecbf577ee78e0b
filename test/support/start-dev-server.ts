import { createServer } from 'vite'
import type { TestProject } from 'vitest/node'
import { sourceAliases } from '../../scripts/aliases.ts'

declare module 'vitest' {
  interface ProvidedContext {
    devServerUrl: string
  }
}

/** Serves the whole checkout on loopback, with the engine's entry points resolved to its source. */
export default async function startDevServer(project: TestProject) {
  const server = await createServer({
    configFile: false,
    root: project.config.root,
    cacheDir: 'node_modules/.vite/browser-tests',
    appType: 'mpa',
    logLevel: 'warn',
    resolve: { alias: sourceAliases },
    // A dependency found after start-up would reload the page in the middle of a test.
    optimizeDeps: {
      entries: ['test/support/blank.html', 'examples/*/index.html'],
      include: ['@dimforge/rapier2d-compat'],
    },
    server: { host: '127.0.0.1', port: 0, watch: null, forwardConsole: false },
  })
  await server.listen()
  project.provide('devServerUrl', server.resolvedUrls!.local[0])
  return () => server.close()
}
