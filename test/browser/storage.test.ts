import { expect } from 'vitest'
import { test } from '../support/browser.ts'

/** Starts a game, adds one to its saved count, and ends it. */
const countVisit = (page, id) =>
  page.evaluate(async (id) => {
    const game = await engine.startGame({ id, autoRun: false })
    const { storage } = game.tree
    try {
      storage.set('visits', storage.get('visits', 0) + 1)
      return [storage.get('visits'), storage.isDurable]
    } catch (error) {
      return error.code
    } finally {
      game.destroy()
    }
  }, id)

test('saves outlast the page, belong to one id, and need one', async ({ page }) => {
  await countVisit(page, 'one')
  await page.reload()
  expect(await countVisit(page, 'one')).toEqual([2, true])
  expect(await countVisit(page, 'two')).toEqual([1, true])
  expect(await countVisit(page, undefined)).toBe('STORAGE_NEEDS_ID')
})

test('where storage is blocked, saves last until the page closes, and each game hears so once', async ({ page }) => {
  await page.evaluate(() => {
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Access is denied.', 'SecurityError')
      },
    })
  })
  await countVisit(page, 'one')
  expect(await countVisit(page, 'one')).toEqual([2, false])
  const heard = await page.evaluate(async () => {
    const { storage } = (await engine.startGame({ id: 'one', autoRun: false })).tree
    const heard = []
    storage.failed.connect((error, key) => heard.push([error.code, key]))
    for (const key of ['best', 'best', 'name']) storage.set(key, 1)
    return heard
  })
  expect(heard).toEqual([['STORAGE_BLOCKED', 'best']])
})
