import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import type { Response } from 'playwright-core'
import { publint } from 'publint'
import { expect } from 'vitest'
import { test } from '../support/browser.ts'
import { CHECKOUT, GAME_TAB, InstalledGame, openGame, run, testThatItRuns } from './installed-game.ts'

const DOWNLOAD_BUDGET_KB = 140

const game = new InstalledGame(async (scratch) => {
  await run(CHECKOUT, 'npm', 'pack', '--pack-destination', scratch)
  const [tarball] = await readdir(scratch)
  return join(scratch, tarball)
})

testThatItRuns(game)

test('the manifest matches the files that were packed', async () => {
  const pkgDir = join(game.folder, 'node_modules/ironbark')
  expect((await publint({ pkgDir, pack: false, level: 'warning' })).messages).toEqual([])
})

test(`a sprite, a script and input download at most ${DOWNLOAD_BUDGET_KB} kB gzip of code`, async ({ newPage }) => {
  const page = await newPage(GAME_TAB)
  const responses: Response[] = []
  page.on('response', (response) => responses.push(response))
  await openGame(page, await game.serveBuild())

  // Everything fetched until the sprite is on screen counts as code, except the sprite's picture.
  const code = responses.filter((response) => response.url().startsWith('http') && !response.url().endsWith('.png'))
  const files = await Promise.all(
    code.map(async (response) => ({
      path: new URL(response.url()).pathname,
      kb: gzipSync(await response.body()).length / 1000,
    })),
  )
  const total = files.reduce((sum, { kb }) => sum + kb, 0)
  const rows = files.map(({ path, kb }) => `${kb.toFixed(1).padStart(7)} kB  ${path}\n`)
  // Written directly, since some reporters hide the console output of a passing test.
  process.stdout.write(`Code before the first frame: ${total.toFixed(1)} kB gzip\n${rows.join('')}`)
  expect(files.map(({ path }) => path)).toContainEqual(expect.stringMatching(/\.js$/))
  expect(total).toBeLessThanOrEqual(DOWNLOAD_BUDGET_KB)
})
