import { execFile } from 'node:child_process'
import { cp, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import type { Page } from 'playwright-core'
import { createServer, preview } from 'vite'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'
import { screenshotPixels, test } from '../support/browser.ts'

export const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url))

/** Runs a program as from a user's shell, without the test runner's NODE_ENV, and gives what it printed. */
export async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  const env = { ...process.env, NODE_ENV: undefined }
  try {
    return (await promisify(execFile)(program, args, { cwd, env })).stdout
  } catch (error) {
    // tsc reports on stdout, which the error's message leaves out.
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error })
  }
}

const tool = (name: string): string => join(CHECKOUT, 'node_modules/.bin', name)

/** A copy of ./game outside the checkout, with the engine installed in it. */
export class InstalledGame {
  #scratch = ''
  #built: Promise<unknown> | undefined

  /** `publish` gets an empty folder to work in, and gives the argument for `npm install`. */
  constructor(publish: (scratch: string) => Promise<string>) {
    beforeAll(async () => {
      this.#scratch = await realpath(await mkdtemp(join(tmpdir(), 'ironbark-')))
      const source = await publish(this.#scratch)
      await cp(new URL('game', import.meta.url), this.folder, { recursive: true })
      await writeFile(join(this.folder, 'package.json'), JSON.stringify({ private: true, type: 'module' }))
      await run(this.folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source)
    })
    afterAll(() => rm(this.#scratch, { recursive: true, force: true }))
  }

  get folder(): string {
    return join(this.#scratch, 'game')
  }

  /** Serves the sources with Vite's dev server until the test ends, and gives the URL. */
  async serveSources(): Promise<string> {
    const server = await createServer({ root: this.folder, logLevel: 'warn', server: { host: '127.0.0.1', port: 0 } })
    onTestFinished(() => server.close())
    return (await server.listen()).resolvedUrls!.local[0]
  }

  /** Serves the minified build until the test ends, and gives the URL. */
  async serveBuild(): Promise<string> {
    await (this.#built ??= run(this.folder, tool('vite'), 'build'))
    const server = await preview({ root: this.folder, preview: { host: '127.0.0.1', port: 0 } })
    onTestFinished(() => server.close())
    return server.resolvedUrls!.local[0]
  }
}

/** A tab of the game's own size, so that screen and world coordinates agree. */
export const GAME_TAB = { viewport: { width: 640, height: 360 } }

async function expectHeroAt(page: Page, x: number): Promise<void> {
  await expect
    .poll(async () => (await screenshotPixels(page)).at(x, 200), { timeout: 20_000 })
    .toEqual([255, 0, 0, 255])
}

/** Opens the game, and waits until it has drawn its sprite on the wasm kernel. */
export async function openGame(page: Page, url: string): Promise<void> {
  await page.goto(url)
  await page.waitForSelector('body[data-kernel=wasm]', { state: 'attached' })
  await expectHeroAt(page, 300)
}

/** The tests that every way of installing must pass. */
export function testThatItRuns(game: InstalledGame): void {
  test('type-checks, and runs in Node', async () => {
    await run(game.folder, tool('tsc'))
    const report = await run(game.folder, process.execPath, 'compiled/headless.js')
    expect(JSON.parse(report)).toEqual({ kernel: 'wasm', frames: 3, x: 300 })
  })

  test.for([
    { name: 'the dev server', serve: () => game.serveSources() },
    { name: 'a minified build', serve: () => game.serveBuild() },
  ])('draws and takes input from $name', async ({ serve }, { newPage }) => {
    const page = await newPage(GAME_TAB)
    await openGame(page, await serve())
    await page.keyboard.down('KeyA')
    await expectHeroAt(page, 100)
    // The dev server's client would report the server's going away as an error.
    await page.close()
  })
}
