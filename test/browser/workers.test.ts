import { expect } from 'vitest'
import { test } from '../support/browser.ts'

const scenario = (page, name: string, steps: number) =>
  page.evaluate(`import('/test/browser/workers-page.ts').then((page) => page.${name}(${steps}))`)

test('a late worker postpones steps while frames go on, and matches stepping by hand and a replay', async ({
  page,
}) => {
  let started = 0
  page.on('worker', () => started++)
  const { history, byHand, replayed, framesWhileLate, errors } = await scenario(page, 'lateResults', 24)
  expect(errors).toEqual([])
  expect(history[2]).not.toEqual(history[1])
  expect(history).toEqual(byHand)
  expect(replayed).toEqual(byHand)
  expect(framesWhileLate).toBeGreaterThan(1)
  expect(started).toBe(1)
  await expect.poll(() => page.workers().length).toBe(0)
})

test('a job that throws and then hangs is reported by name, and the game goes on', async ({ page }) => {
  const { history, errors } = await scenario(page, 'throwThenHang', 8)
  expect(errors).toEqual([
    { code: 'JOB_FAILED', message: expect.stringMatching(/"springs".*No route/) },
    { code: 'JOB_TIMEOUT', message: expect.stringMatching(/"springs".*within 1 s/) },
  ])
  expect(history[2]).toEqual(history[1])
  expect(history[3]).not.toEqual(history[2])
  expect(history[7]).toEqual(history[4])
})

test('a job whose worker does not start is reported once, and gives the same results inline', async ({
  page,
  pageErrors,
}) => {
  const { history, byHand, errors } = await scenario(page, 'withoutWorker', 8)
  expect(errors).toEqual([{ code: 'JOB_WORKER_FAILED', message: expect.stringMatching(/"misplaced".*Wrong module/) }])
  expect(history).toEqual(byHand)
  pageErrors.splice(0, Infinity, ...pageErrors.filter((error) => !error.includes('Wrong module')))
})
