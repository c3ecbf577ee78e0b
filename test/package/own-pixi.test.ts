// A game that has a copy of PixiJS in its own node_modules, and an engine that is linked from a checkout with another.
import { cp, mkdir, mkdtemp, readFile, realpath, rm, symlink, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { ironbark } from 'ironbark/vite'
import { build, type Plugin } from 'vite'
import { afterAll, beforeAll, expect } from 'vitest'
import { sourceAliases } from '../../scripts/aliases.ts'
import { test } from '../support/browser.ts'
import { CHECKOUT, expectPixel, GAME_TAB, PATIENTLY } from './installed-game.ts'
import { servePortal } from './portal-server.ts'

const MAIN = `
import { FilterGroup, PixiHost, startGame } from 'ironbark/browser'

const { scene } = await startGame({ viewport: { width: 640, height: 360 } })
import('./late.js').then(({ negative, maskedSquare }) => {
  const errors = [
    () => scene.add(new FilterGroup({ filters: [negative] })),
    () => (scene.children[0] ?? scene).add(new PixiHost({ content: maskedSquare })),
  ].flatMap((add) => {
    try {
      return add() && []
    } catch (error) {
      return error.code
    }
  })
  document.title = errors.join()
})`

/** Only now does the page get Pixi's classes, the pipes that draw them, and its names for colours. */
const LATE = `
import { ColorMatrixFilter, Graphics, Texture, TilingSprite } from 'pixi.js'

export const negative = new ColorMatrixFilter()
negative.negative(false)
export const maskedSquare = new TilingSprite({ texture: Texture.WHITE, width: 40, height: 40, tint: 'lime' })
maskedSquare.mask = maskedSquare.addChild(new Graphics().rect(0, 0, 20, 40).fill())`

let root: string

beforeAll(async () => {
  root = await realpath(await mkdtemp(join(tmpdir(), 'ironbark-')))
  const [ours, theirs] = [join(CHECKOUT, 'node_modules/pixi.js'), join(root, 'node_modules/pixi.js')]
  const manifest = await readFile(join(ours, 'package.json'), 'utf8')
  await cp(join(ours, 'lib'), join(theirs, 'lib'), { recursive: true, filter: (path) => !/\.(map|ts)$/.test(path) })
  await writeFile(join(theirs, 'package.json'), manifest)
  for (const name of Object.keys(JSON.parse(manifest).dependencies)) {
    await mkdir(join(root, 'node_modules', name, '..'), { recursive: true })
    await symlink(join(CHECKOUT, 'node_modules', name), join(root, 'node_modules', name))
  }
  const page = '<link rel="icon" href="index.html"><script type="module" src="/main.js"></script>'
  for (const [name, text] of Object.entries({ 'index.html': page, 'main.js': MAIN, 'late.js': LATE })) {
    await writeFile(join(root, name), text)
  }
})
afterAll(() => rm(root, { recursive: true, force: true }))

async function publish(plugins: Plugin[]): Promise<string> {
  await build({ root, base: './', configFile: false, logLevel: 'error', resolve: { alias: sourceAliases }, plugins })
  return servePortal(join(root, 'dist'))
}

test('with the plugin, the engine draws the game’s own PixiJS objects, imported after the start', async ({
  newPage,
}) => {
  const page = await newPage(GAME_TAB)
  await page.goto(await publish(ironbark()))
  await expectPixel(page, 10, 20, [255, 0, 255])
  await expectPixel(page, 30, 20, [0, 0, 0])
})

test('where a bundle has two copies, the error says so', async ({ newPage }) => {
  const page = await newPage(GAME_TAB)
  await page.goto(await publish([]))
  await expect.poll(() => page.title(), PATIENTLY).toBe('SECOND_PIXI_COPY,SECOND_PIXI_COPY')
})
