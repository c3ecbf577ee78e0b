import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer, type IncomingMessage, request as httpRequest, type ServerResponse } from 'node:http'
import { type AddressInfo, connect } from 'node:net'
import { type Duplex, pipeline } from 'node:stream'
import { text } from 'node:stream/consumers'
import { servedUrl } from '../served.ts'

/** The part of Playwright's `Route` that is offered. */
export interface Route {
  request(): { url(): string }
  fulfill(reply: { body?: string | Uint8Array; path?: string; status?: number; contentType?: string }): Promise<void>
  continue(changes?: { url?: string }): Promise<void>
}

/** What the open page asks of the network. */
export interface Interception {
  /** The first that matches takes the request. */
  routes: { pattern: RegExp; handle: (route: Route) => unknown }[]
  /** Put at the head of each HTML page. */
  scripts: string[]
  /** Takes what the page posts to `REPORT_PATH`. */
  report(message: string): void
}

export const REPORT_PATH = '/report-page-error'

/** An HTTP proxy that reaches the dev server and nothing else. It keeps a browser offline, and serves `page.route`. */
export class TestProxy {
  interception: Interception | undefined
  readonly #allowed = new URL(servedUrl('/'))
  readonly #server = createServer((request, response) => void this.#serve(request, response))
    .on('connect', (request, socket) => this.#tunnel(request, socket))
    .unref()

  /** Resolves to the port. */
  async listen(): Promise<number> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening')
    return (this.#server.address() as AddressInfo).port
  }

  close(): void {
    this.#server.close().closeAllConnections()
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = request.url!
    if (url === this.#allowed.origin + REPORT_PATH) {
      this.interception?.report(await text(request))
      return void response.end()
    }
    const route: Route = {
      request: () => ({ url: () => url }),
      async fulfill({ body, path, status = 200, contentType }) {
        response.writeHead(status, { 'cache-control': 'no-store', ...(contentType && { 'content-type': contentType }) })
        response.end(path ? readFileSync(path) : body)
      },
      continue: async (changes) => this.#forward(changes?.url ?? url, request, response),
    }
    const match = this.interception?.routes.find(({ pattern }) => pattern.test(url))
    await (match ? match.handle(route) : route.continue())
  }

  #forward(url: string, request: IncomingMessage, response: ServerResponse): void {
    if (!url.startsWith(this.#allowed.href)) return void response.writeHead(403).end()
    const { method, headers } = request
    // A page that is kept in the cache would have the scripts of an earlier test.
    if (headers.accept?.includes('text/html')) delete headers['if-none-match']
    const onward = httpRequest(url, { method, headers }, async (reply) => {
      if (!reply.headers['content-type']?.startsWith('text/html')) {
        return void pipeline(reply, response.writeHead(reply.statusCode!, reply.headers), () => {})
      }
      const scripts = (this.interception?.scripts ?? []).map((script) => `<script>${script}</script>`).join('')
      const { 'content-length': _, ...rest } = reply.headers
      response.writeHead(reply.statusCode!, rest).end((await text(reply)).replace('<head>', (head) => head + scripts))
    })
    request.pipe(onward).on('error', () => response.destroy())
  }

  /** Vite's client reports an error unless its WebSocket connects. */
  #tunnel(request: IncomingMessage, socket: Duplex): void {
    if (request.url !== this.#allowed.host) return void socket.destroy()
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    pipeline(socket, connect(Number(this.#allowed.port), this.#allowed.hostname), socket, () => {})
  }
}
