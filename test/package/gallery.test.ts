import { readdirSync, readFileSync } from 'node:fs'
import { join, relative, sep } from 'node:path'
import { createServer } from 'vite'
import { afterAll, expect, test } from 'vitest'
import { EXAMPLES } from '../../scripts/gallery.ts'

const server = await createServer({
  configFile: join(EXAMPLES, '../vite.config.ts'),
  cacheDir: join(EXAMPLES, '../node_modules/.vite/gallery-test'),
  logLevel: 'error',
  optimizeDeps: { noDiscovery: true },
  server: { host: '127.0.0.1', port: 0, watch: null, preTransformRequests: false },
})
await server.listen()
afterAll(() => server.close())

const get = (path: string) => fetch(new URL(path, server.resolvedUrls!.local[0]))
const files = readdirSync(EXAMPLES, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => relative(EXAMPLES, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))

test('the gallery links to every example, swarm first, and its pictures load', async () => {
  const html = await (await get('/')).text()
  const links = [...html.matchAll(/<a href="\.\/(.*?)"/g)].map(([, link]) => `${link}index.html`)
  expect(links[0]).toBe('swarm/index.html')
  expect(links.toSorted()).toEqual(files.filter((file) => /^[^/]+\/index\.html$/.test(file)).sort())
  const pictures = [...html.matchAll(/<img src="(.*?)"/g)]
  expect(pictures).not.toEqual([])
  for (const [, picture] of pictures) expect((await get(picture)).headers.get('content-type')).toMatch('image/')
})

test('an example uses each feature that its card names', async () => {
  const FEATURES = {
    hitbox: 'new Hitbox(',
    'named layers': 'defineLayers(',
    'sorting by y': 'ySort',
    'tile map': 'TileMapLayer',
    'character body': 'CharacterBody2D',
    'rigid-body': 'RigidBody2D',
    skeleton: 'Skeleton2D',
    worker: 'WorkerGroup',
  }
  const cards = [...(await (await get('/')).text()).matchAll(/<a href="\.\/(.*?)".*?<p>(.*?)<\/p>/g)]
  expect(cards).not.toEqual([])
  for (const [, folder, blurb] of cards) {
    const sources = files.filter((file) => file.startsWith(`${folder}src/`))
    const code = sources.map((file) => readFileSync(join(EXAMPLES, file), 'utf8')).join('')
    const untrue = Object.entries(FEATURES).filter(
      ([claim, use]) => blurb.toLowerCase().includes(claim) && !code.includes(use),
    )
    expect(untrue, folder).toEqual([])
  }
})

test("each example's public files lie beside its page, unchanged", async () => {
  const assets = files.filter((file) => /^[^/]+\/public\//.test(file))
  expect(assets).toContain('swarm/public/art/wisp.svg')
  for (const file of assets) {
    const served = Buffer.from(await (await get(file.replace('/public/', '/'))).arrayBuffer())
    expect(served.equals(readFileSync(join(EXAMPLES, file))), file).toBe(true)
  }
  expect((await get('swarm')).url).toMatch(/\/swarm\/$/)
  expect((await get('swarm/art/missing.svg')).status).toBe(404)
})
