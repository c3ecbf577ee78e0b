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

/** The files of test/browser that run in Firefox and WebKit too. */
const IN_EVERY_BROWSER = [
  'assets',
  'audio',
  'devices',
  'drawing',
  'effects',
  'examples',
  'harness',
  'input',
  'physics',
  'rendering',
  'replay',
  'shapes',
  'skeleton',
  'storage',
  'text',
  'tiled',
  'tilemap',
  'ui',
  'viewport',
]

/** It needs Tiled's `tmxrasterizer`. */
const AGAINST_TILED = 'test/browser/tiled-pictures.test.ts'

const otherBrowser = (browserName: 'firefox' | 'webkit'): TestProjectInlineConfiguration => ({
  extends: true,
  test: {
    name: browserName,
    include: IN_EVERY_BROWSER.map((name) => `test/browser/${name}.test.ts`),
    provide: { browserName },
    globalSetup: ['test/support/start-chromium.ts', 'test/support/start-dev-server.ts'],
    // A worker keeps its browser from one file to the next.
    isolate: false,
    execArgv: ['--experimental-websocket'],
    testTimeout: 60_000,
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
          // Chromium plays the examples instead, in their own test files.
          exclude: ['test/browser/examples.test.ts', AGAINST_TILED],
          globalSetup: ['test/support/start-chromium.ts', 'test/support/start-dev-server.ts'],
          testTimeout: 60_000,
        },
      },
      otherBrowser('firefox'),
      otherBrowser('webkit'),
      {
        extends: true,
        test: {
          name: 'tiled',
          include: [AGAINST_TILED],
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
