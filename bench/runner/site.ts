import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { type Alias, build, type InlineConfig, preview } from 'vite'
import { sourceAliases } from '../../scripts/aliases.ts'

/** Cross-origin isolation refines `performance.now()` from 100 µs to 5 µs. */
export const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' }

/** Makes a production build in a temporary folder, which lasts while `use` runs. */
async function withBuild(own: InlineConfig, engine: Alias[], use: (config: InlineConfig) => Promise<void>) {
  // What another revision lacks fails only the workloads that use it.
  const external = sourceAliases
    .map(({ find }) => find)
    .filter((entry) => !engine.some(({ find }) => String(find) === String(entry)))
  const rolldownOptions = { ...own.build?.rolldownOptions, external, shimMissingExports: engine !== sourceAliases }
  const outDir = await mkdtemp(join(tmpdir(), 'ironbark-bench-'))
  const config: InlineConfig = {
    ...own,
    configFile: false,
    logLevel: 'error',
    resolve: { alias: engine },
    // Names stay, for profiles.
    build: { ...own.build, rolldownOptions, outDir, target: 'es2022', minify: false, reportCompressedSize: false },
  }
  try {
    await build(config)
    await use(config)
  } finally {
    await rm(outDir, { recursive: true, force: true })
  }
}

/** Builds a page, by default the bench's, and serves it on loopback while `use` runs. */
export function withSite(
  use: (url: string) => Promise<void>,
  { root = new URL('../page', import.meta.url), isolated = true, engine = sourceAliases } = {},
): Promise<void> {
  const serving = { host: '127.0.0.1', port: 0, headers: isolated ? ISOLATION : {} }
  return withBuild({ root: fileURLToPath(root), preview: serving }, engine, async (config) => {
    const server = await preview(config)
    await use(server.resolvedUrls!.local[0]).finally(() => server.close())
  })
}

/** Builds the bench's program for Node, and gives `use` its path. */
export function withProgram(use: (path: string) => Promise<void>, { engine = sourceAliases } = {}): Promise<void> {
  const root = fileURLToPath(new URL('../headless', import.meta.url))
  const output = { entryFileNames: '[name].mjs', chunkFileNames: '[name]-[hash].mjs' }
  const own = { root, ssr: { noExternal: true }, build: { ssr: 'main.ts', rolldownOptions: { output } } } as const
  return withBuild(own, engine, (config) => use(join(config.build!.outDir!, 'main.mjs')))
}
