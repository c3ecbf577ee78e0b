import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build, type InlineConfig, preview } from 'vite'
import { sourceAliases } from '../../scripts/aliases.ts'

/** Cross-origin isolation refines `performance.now()` from 100 µs to 5 µs. */
export const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' }

/** Builds a page, by default the bench's, for production, and serves it on loopback while `use` runs. */
export async function withSite(
  use: (url: string) => Promise<void>,
  { root = new URL('../page', import.meta.url), isolated = true } = {},
): Promise<void> {
  const outDir = await mkdtemp(join(tmpdir(), 'ironbark-bench-'))
  const config: InlineConfig = {
    configFile: false,
    root: fileURLToPath(root),
    logLevel: 'error',
    resolve: { alias: sourceAliases },
    // Names stay, for profiles.
    build: { outDir, target: 'es2022', minify: false, reportCompressedSize: false },
    preview: { host: '127.0.0.1', port: 0, headers: isolated ? ISOLATION : {} },
  }
  try {
    await build(config)
    const server = await preview(config)
    await use(server.resolvedUrls!.local[0]).finally(() => server.close())
  } finally {
    await rm(outDir, { recursive: true, force: true })
  }
}
