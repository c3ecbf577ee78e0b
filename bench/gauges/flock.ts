import type { Page } from 'playwright-core'
import { percentile } from '../../src/tools/lab/summary.ts'
import { withSite } from '../runner/site.ts'
import type { Gauge } from './gauge.ts'

const ROUNDS = 5
/** The page shows a reading after each this many steps. */
const STEPS_PER_READING = 20
const READINGS_PER_ROUND = 2

function skipDrawing(): void {
  for (const name of ['drawArraysInstanced', 'drawElementsInstanced', 'clear'] as const) {
    WebGL2RenderingContext.prototype[name] = Object
  }
}

async function nextReading(page: Page): Promise<void> {
  await page.evaluate(async () => {
    const changes = { childList: true, subtree: true }
    await new Promise((resolve) => new MutationObserver(resolve).observe(document.querySelector('aside')!, changes))
  })
}

/** Chromium counts all of the thread's processor time, so the messages that arrive between frames are in it. */
async function millisecondsOfAStep(page: Page, useWorker: boolean): Promise<number> {
  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable', { timeDomain: 'threadTicks' })
  const secondsAtNextReading = async (): Promise<number> => {
    await nextReading(page)
    return (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime')!.value
  }
  await page.setChecked('#use-worker', useWorker)
  const start = await secondsAtNextReading()
  for (let reading = 1; reading < READINGS_PER_ROUND; reading++) await nextReading(page)
  const end = await secondsAtNextReading()
  await session.detach()
  return (1000 * (end - start)) / (STEPS_PER_READING * READINGS_PER_ROUND)
}

export const flockGauge: Gauge = {
  id: 'flock',
  title: "The main thread's time in examples/flock, with 10,000 boids",
  async read({ browser }) {
    const times = { worker: [] as number[], inline: [] as number[] }
    const page = await browser.newPage({ viewport: { width: 640, height: 360 } })
    await page.addInitScript(skipDrawing)
    const measure = async (url: string): Promise<void> => {
      await page.goto(url)
      await page.locator('#worker-time', { hasText: 'ms' }).waitFor()
      for (let round = 0; round < ROUNDS; round++) {
        times.worker.push(await millisecondsOfAStep(page, true))
        times.inline.push(await millisecondsOfAStep(page, false))
      }
    }
    const root = new URL('../../examples/flock', import.meta.url)
    await withSite(measure, { root, isolated: false }).finally(() => page.close())

    const [worker, inline] = [times.worker, times.inline].map((rounds) => ({
      'median ms a step': percentile(rounds, 0.5),
      least: Math.min(...rounds),
      most: Math.max(...rounds),
    }))
    const value = worker['median ms a step'] / inline['median ms a step']
    const target = { goal: 'at most a third of the time inline', value, met: value <= 1 / 3 }
    return { figures: { worker, inline }, targets: [target] }
  },
}
