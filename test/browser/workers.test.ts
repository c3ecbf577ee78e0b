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
  expect([1, 2]).toContain(started)
  await expect.poll(() => page.workers().length).toBe(0)
  // A second step cannot run in the same frame, so it is made up when the result arrives.
  expect(await scenario(page, 'slowDisplay', 2)).toBe(2)
})

test('a job that throws and then hangs is reported by name, and the game goes on', async ({ page }) => {
  const { history, errors } = await scenario(page, 'throwThenHang', 8)
  expect(errors).toEqual([
    { code: 'JOB_FAILED', message: expect.stringMatching(/"springs".*No route/) },
    { code: 'JOB_TIMEOUT', message: expect.stringMatching(/"springs".*within 1 s/) },
  ])
  const first = history.map(([x]) => x)
  expect(first[2]).toBe(first[1])
  expect(first[3]).not.toBe(first[2])
  expect(first[7]).toBe(first[4])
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
