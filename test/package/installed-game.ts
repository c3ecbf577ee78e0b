import { execFile } from 'node:child_process'
import { existsSync } from 'node:fs'
import { cp, mkdir, mkdtemp, realpath, rename, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import type { Page } from 'playwright-core'
import { afterAll, beforeAll, expect } from 'vitest'
import { screenshotPixels, test } from '../support/browser.ts'
import { servePortal } from './portal-server.ts'

export const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url))

/** Debian's chromium package brings one. */
const MONOSPACE_FILE = [
  '/usr/share/fonts/truetype/liberation/LiberationMono-Regular.ttf',
  '/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf',
].find(existsSync)

/** Runs a program as from a user's shell, without the test runner's variables, and gives what it printed. */
export async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  const usual = Object.entries(process.env).filter(([name]) => !/^(NODE_ENV$|VITEST)/.test(name))
  try {
    return (await promisify(execFile)(program, args, { cwd, env: { ...Object.fromEntries(usual), NO_COLOR: '1' } }))
      .stdout
  } catch (error) {
    // tsc reports on stdout, which the error's message leaves out.
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error })
  }
}

const install = (cwd: string, ...args: string[]) =>
  run(cwd, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...args)

/** The starter, made outside the checkout by the installed engine's own command. */
export class InstalledGame {
  #scratch = ''

  /** `publish` gets an empty folder to work in, and gives the argument for `npm install`. */
  constructor(publish: (scratch: string) => Promise<string>) {
    beforeAll(async () => {
      this.#scratch = await realpath(await mkdtemp(join(tmpdir(), 'ironbark-')))
      const source = await publish(this.#scratch)
      const tool = join(this.#scratch, 'tool')
      await mkdir(tool)
      await writeFile(join(tool, 'package.json'), '{}')
      await install(tool, source)
      await run(tool, 'node_modules/.bin/ironbark', 'new', this.folder)
      // npm keeps this copy only if the starter asks for the same source. That saves building the engine twice.
      for (const name of ['node_modules', 'package-lock.json']) await rename(join(tool, name), join(this.folder, name))
      await install(this.folder)
    })
    afterAll(() => rm(this.#scratch, { recursive: true, force: true }))
  }

  get folder(): string {
    return join(this.#scratch, 'my game')
  }

  /** Copies one of the folders beside this file into the starter. */
  async add(fixture: string, path: string): Promise<void> {
    await cp(new URL(fixture, import.meta.url), join(this.folder, path), { recursive: true })
  }
}

/** A tab of the game's own size, so that screen and world coordinates agree. */
export const GAME_TAB = { viewport: { width: 640, height: 360 } }
export const PATIENTLY = { timeout: 20_000 }

export async function expectPixel(page: Page, x: number, y: number, color: number[]): Promise<void> {
  await expect.poll(async () => (await screenshotPixels(page)).at(x, y), PATIENTLY).toEqual([...color, 255])
}

function denyStorage(): void {
  for (const name of ['localStorage', 'sessionStorage', 'indexedDB']) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException('Access is denied.', 'SecurityError')
      },
    })
  }
}

/** The tests that every way of installing must pass. Each goes on from the one before. */
export function testTheStarter(game: InstalledGame): void {
  test('the starter passes its own tests', async () => {
    expect(await run(game.folder, 'npm', 'test')).toMatch(/Tests +2 passed/)
  })

  test('with more modules, it builds and plays on a strict portal with no storage', async ({ newPage, skip }) => {
    if (!MONOSPACE_FILE) skip('It needs the Liberation or DejaVu fonts.')
    await game.add('extra-modules', 'modules')
    await cp(MONOSPACE_FILE!, join(game.folder, 'public/mono.ttf'))
    expect(await run(game.folder, 'npm', 'run', 'build')).toContain('Download (gzip)')

    const page = await newPage(GAME_TAB)
    const url = await servePortal(join(game.folder, 'dist'))
    const strays: string[] = []
    page.on('request', (request) => request.url().startsWith(new URL('.', url).href) || strays.push(request.url()))
    await page.addInitScript(denyStorage)
    await page.addInitScript(() =>
      addEventListener('securitypolicyviolation', (event) => reportError(event.blockedURI)),
    )
    await page.goto(url)
    const read = (code: string) =>
      page.evaluate(`(({ ball, label, tree }, level = tree.currentScene) => ${code})(extras)`)

    await expectPixel(page, 310, 120, [255, 0, 255])
    await expectPixel(page, 330, 120, [0x18, 0x22, 0x4a])
    await page.keyboard.down('ArrowLeft')
    await expect.poll(() => read('level.basket.x'), PATIENTLY).toBeLessThan(320)
    await page.keyboard.up('ArrowLeft')
    await read('{ level.dropStar(); level.children.at(-1).position = level.basket.position }')
    await expect.poll(() => read('level.label.text'), PATIENTLY).toMatch(/Score ([1-9]) +Best \1/)
    expect(await read('ball.y')).toBeGreaterThan(0)
    const [narrow, wide] = await read(`['iii', 'WWW'].map((text) => (label.text = text, label.textSize.x))`)
    expect(narrow).toBe(wide)
    expect(await read('tree.storage.isDurable')).toBe(false)
    expect(strays).toEqual([])
  })
}
