import type { Browser, JSHandle, Page } from 'playwright-core'
import type { Bench } from '../page/bench.ts'
import { CHECK_RUNS } from '../page/checksum.ts'
import { isResizable } from '../sizes.ts'
import { VIEW } from '../stages/view.ts'
import { type Contender, idInBuild, type Workload } from '../workload.ts'
import { sampleGarbage } from './profile.ts'
import type { Runner } from './race.ts'

/** The resolution of `performance.now()` in an isolated page. */
const TICK_MS = 0.005

/** Where pages are opened. */
export interface Venue {
  browser: Browser
  url: string
  /** Whether draws and clears reach the GPU. By default they are skipped. */
  draws?: boolean
}

/** A contender in a page. */
export interface Lane extends Runner {
  page: Page
  bench: JSHandle<Bench>
}

/** The caller closes the lane. */
export async function openLane(
  { browser, url, draws }: Venue,
  workload: Workload,
  contender: Contender,
): Promise<Lane> {
  const page = await browser.newPage({ viewport: VIEW })
  let uncaught: Error | undefined
  page.on('pageerror', (error) => (uncaught ??= error))
  // Or else a call to its profiler would wait for ever.
  page.on('crash', () => void page.close())
  try {
    await page.goto(url)
    const order = [workload.id, idInBuild(contender), isResizable(workload) ? workload.size : undefined, draws] as const
    const bench = await page.evaluateHandle((passed) => startBench(...passed), order)
    const round: Lane['round'] = async (...limits) => {
      const measured = await bench.evaluate((running, passed) => running.round(...passed), limits)
      if (uncaught) throw uncaught
      return measured
    }
    const opening = await round(workload.checkRuns ?? CHECK_RUNS, 0)
    const checksum = await bench.evaluate((running) => running.checksum())
    const garbage = async (ms: number) => (await sampleGarbage({ page, round }, ms)).bytes
    return { page, bench, round, opening, checksum, tickMs: TICK_MS, garbage, close: () => page.close() }
  } catch (error) {
    await page.close()
    throw uncaught ?? error
  }
}
