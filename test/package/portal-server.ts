import { readFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { extname, join } from 'node:path'
import { onTestFinished } from 'vitest'

export const WITHOUT_WASM = "default-src 'self'"
export const STRICT = `${WITHOUT_WASM}; script-src 'self' 'wasm-unsafe-eval'`

const FOLDER = '/html/77/game.v1.2.zip/'
/** Anything else is served as plain bytes. */
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' }

/** Serves a build as a portal does, from a deep folder and nowhere else, until the test ends. Gives the page's URL. */
export async function servePortal(dist: string, policy = STRICT): Promise<string> {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url!, 'http://127.0.0.1')
    const path = join(dist, decodeURIComponent(pathname.slice(FOLDER.length)))
    const body = pathname.startsWith(FOLDER) && (await readFile(path).catch(() => null))
    if (!body) return void response.writeHead(404).end()
    const type = TYPES[extname(path)] ?? 'application/octet-stream'
    response.writeHead(200, { 'Content-Type': type, 'Content-Security-Policy': policy }).end(body)
  })
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}index.html?next=a/b`
}
