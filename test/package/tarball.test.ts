import { readdir, readFile, rm, writeFile } from 'node:fs/promises'
import { join, sep } from 'node:path'
import { gzipSync } from 'node:zlib'
import type { Page, Response } from 'playwright-core'
import { publint } from 'publint'
import { createServer } from 'vite'
import { beforeAll, describe, expect, onTestFinished } from 'vitest'
import { test } from '../support/browser.ts'
import { followFirstGame } from './first-game.ts'
import { CHECKOUT, expectPixel, GAME_TAB, InstalledGame, PATIENTLY, run, testTheStarter } from './installed-game.ts'
import { servePortal, WITHOUT_WASM } from './portal-server.ts'

const RED = [255, 0, 0]

const starter = new InstalledGame(async (scratch) => {
  await run(CHECKOUT, 'npm', 'pack', '--pack-destination', scratch)
  const [tarball] = await readdir(scratch)
  return join(scratch, tarball)
})

const installed = (path = '') => join(starter.folder, 'node_modules/ironbark', path)

testTheStarter(starter)

test('where wasm is forbidden, its physics names the missing directive', async ({ newPage, pageErrors }) => {
  const page = await newPage(GAME_TAB)
  await page.goto(await servePortal(join(starter.folder, 'dist'), WITHOUT_WASM))
  await expect.poll(() => pageErrors.join(), PATIENTLY).toContain("add 'wasm-unsafe-eval' to its script-src")
  await page.close()
  pageErrors.length = 0
})

test('with the edits of first-game.md, it passes its new test and builds', async () => {
  const edited = await followFirstGame(starter.folder, installed('docs/first-game.md'))
  expect(edited).toEqual(['src/bomb.ts', 'src/level.ts', 'src/game-over.ts', 'src/level.ts', 'test/level.test.ts'])
  await rm(join(starter.folder, 'modules/extras'), { recursive: true, force: true })
  expect(await run(starter.folder, 'npm', 'test')).toMatch(/Tests +3 passed/)
  expect(await run(starter.folder, 'npm', 'run', 'build')).toContain('Download (gzip)')
})

test('`ironbark/extend` loads in Node, and shares its classes with `ironbark`', async () => {
  const script = `import { Node2D } from 'ironbark'; import { QuadNode2D } from 'ironbark/extend'
    process.stdout.write(String(QuadNode2D.prototype instanceof Node2D))`
  expect(await run(starter.folder, process.execPath, '--input-type=module', '-e', script)).toBe('true')
})

test('publint finds nothing to say about the packed files', async () => {
  expect((await publint({ pkgDir: installed(), pack: false })).messages).toEqual([])
})

test("the package holds the manual's text, the starter and the sources of its maps, and nothing else", async () => {
  const entries = await readdir(installed(), { recursive: true, withFileTypes: true })
  const paths = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name))
  const within = (folder: string) => paths.filter((path) => path.startsWith(installed(folder + sep)))
  const mapped = new Set<string>()
  for (const map of within('dist').filter((path) => path.endsWith('.map'))) {
    for (const source of JSON.parse(await readFile(map, 'utf8')).sources) mapped.add(join(map, '..', source))
  }
  expect(new Set(within('src'))).toEqual(mapped)
  const pages = (await readdir(join(CHECKOUT, 'docs'))).filter((name) => name.endsWith('.md'))
  expect(await readdir(installed('docs'))).toEqual(pages)
  const top = (await readdir(installed())).filter((name) => name !== 'node_modules')
  expect(top.join(' ')).toBe('CHANGELOG.md LICENSE README.md dist docs package.json src template')
})

describe('a sprite, a script and input', () => {
  const inGame = (path = '') => join(starter.folder, 'minimal', path)
  const tool = (name: string, ...args: string[]) => run(inGame(), `../node_modules/.bin/${name}`, ...args)
  beforeAll(() => starter.add('game', 'minimal'))

  /** Opens the game, sees its sprite, and moves it with a key. */
  async function play(page: Page, url: string, kernel = 'wasm'): Promise<void> {
    await page.goto(url)
    await page.waitForSelector(`body[data-kernel=${kernel}]`, { state: 'attached' })
    await expectPixel(page, 300, 200, RED)
    await page.keyboard.down('KeyA')
    await expectPixel(page, 100, 200, RED)
  }

  async function serveSources(configFile: string | false): Promise<string> {
    const server = await createServer({
      root: inGame(),
      configFile,
      logLevel: 'warn',
      server: { host: '127.0.0.1', port: 0 },
    })
    onTestFinished(() => server.close())
    return (await server.listen()).resolvedUrls!.local[0]
  }

  test('type-check, and run in Node', async () => {
    await tool('tsc')
    const report = await run(inGame(), process.execPath, 'compiled/headless.js')
    expect(JSON.parse(report)).toEqual({ kernel: 'wasm', frames: 3, x: 300 })
  })

  test.for([
    { build: 'without the plugin', budget: 145, args: ['--base', './'] },
    { build: 'with the plugin', budget: 125, args: ['--config', 'lean.config.ts'] },
  ])('download at most $budget kB gzip of code $build', async ({ build, budget, args }, { newPage }) => {
    await tool('vite', 'build', ...args)
    const page = await newPage(GAME_TAB)
    const responses: Response[] = []
    page.on('response', (response) => responses.push(response))
    await play(page, await servePortal(inGame('dist')))

    // Everything fetched counts as code, except the sprite's picture.
    const code = responses.filter((response) => response.url().startsWith('http') && !response.url().endsWith('.png'))
    let total = 0
    for (const response of code) total += gzipSync(await response.body()).length / 1000
    // Written directly, since some reporters hide the console output of a passing test.
    process.stdout.write(`Code before the first frame, ${build}: ${total.toFixed(1)} kB gzip\n`)
    expect(code.map((response) => response.url())).toContainEqual(expect.stringMatching(/\.js$/))
    expect(total).toBeLessThanOrEqual(budget)
  })

  test('run on the JS kernel where wasm is forbidden', async ({ newPage }) => {
    await play(await newPage(GAME_TAB), await servePortal(inGame('dist'), WITHOUT_WASM), 'js')
  })

  test('run from a dev server without the plugin', async ({ newPage }) => {
    const page = await newPage(GAME_TAB)
    await play(page, await serveSources(false))
    // The dev server's client would report the server's going away as an error.
    await page.close()
  })

  test('show a saved image at once with the plugin, and start again if its size has changed', async ({ newPage }) => {
    const page = await newPage(GAME_TAB)
    async function repaint(color: string, growth: number): Promise<void> {
      const png = await page.evaluate(
        async ([fillStyle, more]) => {
          const old = await createImageBitmap(await (await fetch('hero.png')).blob())
          const canvas = new OffscreenCanvas(old.width + more, old.height)
          Object.assign(canvas.getContext('2d')!, { fillStyle }).fillRect(0, 0, canvas.width, canvas.height)
          return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())
        },
        [color, growth] as const,
      )
      await writeFile(inGame('public/hero.png'), png)
    }
    await play(page, await serveSources(inGame('lean.config.ts')))
    await page.keyboard.up('KeyA')
    await repaint('#00ff00', 0)
    await expectPixel(page, 100, 200, [0, 255, 0])
    await Promise.all([page.waitForEvent('load'), repaint('#0000ff', 2)])
    await expectPixel(page, 300, 200, [0, 0, 255])
    await page.close()
  })
})
