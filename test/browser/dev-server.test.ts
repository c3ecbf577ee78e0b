import { expect } from 'vitest'
import { test } from '../support/browser.ts'
import { PNG, project } from '../tools/vite/project.ts'

type Project = Awaited<ReturnType<typeof project>>

const level = (path: string) => `import { tex } from 'ironbark'\ntex('${path}')`
const GAME = {
  'main.ts': `import 'ironbark/modules'\nimport './level.ts'\ndocument.title = 'Started'`,
  'level.ts': level('hero.png'),
  'public/hero.png': PNG,
}

test.for<[string, Parameters<typeof project>[0], (game: Project) => Promise<void>]>([
  [
    'a misspelt path is corrected',
    { 'level.ts': level('heor.png') },
    (game) => game.write({ 'level.ts': level('hero.png') }),
  ],
  ['a missing file appears', { 'level.ts': level('art/b.png') }, (game) => game.write({ 'public/art/b.png': PNG })],
  [
    'a cut picture is saved whole',
    { 'public/hero.png': PNG.subarray(0, 200) },
    (game) => game.write({ 'public/hero.png': PNG }),
  ],
  ['a folder that is no module is removed', { 'modules/old/notes.txt': '' }, (game) => game.remove('modules/old')],
])('the overlay goes and the game starts when %s', async ([, mistake, correct], { newPage, pageErrors }) => {
  const game = await project({ ...GAME, ...mistake })
  const { url } = await game.serve()
  const page = await newPage()
  await page.goto(url)
  await page.locator('vite-error-overlay').waitFor({ state: 'attached' })
  await correct(game)
  await page.waitForFunction(() => document.title === 'Started')
  expect(await page.locator('vite-error-overlay').count()).toBe(0)
  await page.close()
  pageErrors.length = 0
})
