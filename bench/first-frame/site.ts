import { readFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { extname } from 'node:path'
import { fileURLToPath } from 'node:url'
import { gzipSync } from 'node:zlib'
import { build, type Plugin, type Rolldown } from 'vite'
import { sourceAliases } from '../../scripts/aliases.ts'

const SPRITE = new URL('../../test/package/game/public/hero.png', import.meta.url)
const TYPES: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.png': 'image/png' }

/** A built game on a loopback server. */
export interface Site {
  readonly url: string
  close(): void
}

/** Builds the page round one game's script, for production, and serves it gzipped from memory. */
export async function openSite(script: URL, plugins: Plugin[] = []): Promise<Site> {
  const { output } = (await build({
    root: fileURLToPath(new URL('.', import.meta.url)),
    configFile: false,
    logLevel: 'error',
    plugins,
    resolve: { alias: [...sourceAliases, { find: '/game', replacement: fileURLToPath(script) }] },
    build: { write: false, reportCompressedSize: false, modulePreload: { polyfill: false } },
  })) as Rolldown.RolldownOutput
  const files = new Map([['/hero.png', gzipSync(await readFile(SPRITE))]])
  for (const file of output) files.set(`/${file.fileName}`, gzipSync(file.type === 'chunk' ? file.code : file.source))

  const server = createServer(({ url = '' }, response) => {
    const body = files.get(url)
    if (!body) return void response.writeHead(404).end()
    const headers = { 'Content-Type': TYPES[extname(url)], 'Content-Encoding': 'gzip', 'Content-Length': body.length }
    response.writeHead(200, headers).end(body)
  })
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve))
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/index.html`,
    close: () => server.close().closeAllConnections(),
  }
}
