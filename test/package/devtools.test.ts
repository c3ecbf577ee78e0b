import { fileURLToPath } from 'node:url'
import { build } from 'vite'
import { afterEach, expect, test, vi } from 'vitest'
import { sourceAliases } from '../../scripts/aliases.ts'

afterEach(() => vi.unstubAllEnvs())

/** The files of src/tools/devtools that leave code in the bundle of a game which attaches the tools with no guard. */
async function bundledFiles(environment: string): Promise<string[]> {
  vi.stubEnv('NODE_ENV', environment)
  const input = fileURLToPath(new URL('devtools-game.ts', import.meta.url))
  const { output } = (await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias: sourceAliases },
    build: { write: false, minify: false, rolldownOptions: { input, external: [/^pixi\.js/] } },
  })) as any
  return output
    .flatMap((chunk) => Object.entries<any>(chunk.modules ?? {}))
    .filter(([path, { renderedLength }]) => path.includes('/src/tools/devtools/') && renderedLength > 0)
    .map(([path]) => path.split('/').at(-1))
}

test('a production build has only the entry function of the developer tools', async () => {
  expect(await bundledFiles('development')).toContain('styles.ts')
  expect(await bundledFiles('production')).toEqual(['index.ts'])
})
