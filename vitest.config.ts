import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config'
import { sourceAliases } from './scripts/aliases.ts'

/** Every headless test runs once on each build of the kernel. */
const headless = (kernel: 'wasm' | 'js'): TestProjectInlineConfiguration => ({
  extends: true,
  test: {
    name: kernel,
    include: ['test/**/*.test.ts'],
    exclude: ['test/browser/**', 'test/package/**'],
    env: { KERNEL: kernel },
    // Starting a process for each file took as long as the tests. Each file still gets the engine and Rapier afresh.
    isolate: false,
    server: { deps: { inline: ['@dimforge/rapier2d-compat'] } },
    setupFiles: ['test/support/fresh-realm.ts', 'test/support/choose-kernel.ts'],
    execArgv: ['--expose-gc'],
  },
})

export default defineConfig({
  resolve: { alias: sourceAliases },
  test: {
    maxWorkers: '100%',
    testTimeout: 30_000,
    hookTimeout: 30_000,
    projects: [
      headless('wasm'),
      headless('js'),
      {
        extends: true,
        test: {
          name: 'browser',
          include: ['test/browser/**/*.test.ts'],
          globalSetup: ['test/support/start-chromium.ts', 'test/support/start-dev-server.ts'],
          testTimeout: 60_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'package',
          include: ['test/package/**/*.test.ts'],
          globalSetup: ['test/support/start-chromium.ts'],
          testTimeout: 120_000,
          hookTimeout: 300_000,
        },
      },
    ],
  },
})
