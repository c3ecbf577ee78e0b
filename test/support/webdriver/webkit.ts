// WebKitGTK speaks plain WebDriver: https://w3c.github.io/webdriver/
import { once } from 'node:events'
import { type AddressInfo, createServer } from 'node:net'
import { vi } from 'vitest'
import { servedUrl } from '../served.ts'
import { Desktop, SCREEN } from './desktop.ts'
import type { Driver, LaunchOptions, Tab } from './driver.ts'

type Send = (method: 'GET' | 'POST' | 'DELETE', path: string, body?: object) => Promise<any>

export const launchWebKit = ({ proxyPort, blocksAutoplay, pixelRatio }: LaunchOptions): Promise<Driver> =>
  Desktop.host({ scale: pixelRatio }, async (desktop) => {
    const port = await freePort()
    const server = client(`http://127.0.0.1:${port}`)
    await Promise.race([
      // It prints nothing when it is ready.
      desktop.start('WebKitWebDriver', ['--host=127.0.0.1', `--port=${port}`], /(?!)/),
      vi.waitFor(() => server('GET', '/status'), 30_000),
    ])
    const args = [
      '--automation',
      `--geometry=${SCREEN.width}x${SCREEN.height}`,
      `--autoplay-policy=${blocksAutoplay ? 'allow-without-sound' : 'allow'}`,
    ]
    const proxy = `127.0.0.1:${proxyPort}`
    const alwaysMatch = {
      'webkitgtk:browserOptions': { args },
      proxy: { proxyType: 'manual', httpProxy: proxy, sslProxy: proxy },
      timeouts: { script: 60_000 },
    }
    const { sessionId } = await server('POST', '/session', { capabilities: { alwaysMatch } })
    const send = client(`http://127.0.0.1:${port}/session/${sessionId}`)
    return { openTab: () => openTab(send), quit: () => send('DELETE', '').finally(() => desktop.close()) }
  })

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}

function client(base: string): Send {
  return async (method, path, body) => {
    const response = await fetch(base + path, { method, ...(body && { body: JSON.stringify(body) }) })
    const { value } = await response.json()
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`)
    return value
  }
}

/** A window cannot be as small as the tests' viewports, so the page is shown in a frame at the window's corner. */
async function openTab(send: Send): Promise<Tab> {
  const run = async (expression: string) => {
    const script = `const [done] = arguments
      ;(async () => ${expression})().then((value) => done({ value }), (error) => done({ thrown: String(error) }))`
    const { value, thrown } = await send('POST', '/execute/async', { script, args: [] })
    if (thrown) throw new Error(thrown)
    return value
  }
  const outside = async <T>(action: () => Promise<T>): Promise<T> => {
    await send('POST', '/frame', { id: null })
    return action().finally(() => send('POST', '/frame', { id: 0 }))
  }
  await send('POST', '/url', { url: servedUrl('/test/support/webdriver/frame.html') })
  await send('POST', '/frame', { id: 0 })
  return {
    goto: (url) => outside(() => run(`show(${JSON.stringify(url)})`)),
    run,
    perform: (actions) => send('POST', '/actions', { actions }),
    resize: ({ width, height }) => run(`parent.resize(${width}, ${height})`),
    screenshot: () =>
      outside(async () => {
        const frame = await send('POST', '/element', { using: 'css selector', value: 'iframe' })
        return send('GET', `/element/${Object.values<string>(frame)[0]}/screenshot`)
      }),
    async close() {
      await send('DELETE', '/actions')
      await send('POST', '/url', { url: 'about:blank' })
    },
  }
}
