import type { Browser, JSHandle, Page } from 'playwright-core'
import type { Bench, Round } from '../page/bench.ts'
import { CHECK_RUNS } from '../page/checksum.ts'
import { isResizable } from '../sizes.ts'
import { VIEW } from '../stages/view.ts'
import type { Contender, Workload } from '../workload.ts'

/** Where pages are opened. */
export interface Venue {
  browser: Browser
  url: string
  /** Whether draws and clears reach the GPU. By default they are skipped. */
  draws?: boolean
}

/** One contender in a page and process of its own, so that none shares a heap, a kernel or compiled code. */
export interface Lane {
  page: Page
  bench: JSHandle<Bench>
  /** The workload's `checkRuns`. */
  opening: Round
  /** Of the state after those. */
  checksum: number
  round(minRuns: number, ms: number): Promise<Round>
}

/** Builds the contender's scene and runs it up to the point at which all are compared. The caller closes the page. */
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
    const order = [workload.id, contender.id, isResizable(workload) ? workload.size : undefined, draws] as const
    const bench = await page.evaluateHandle((passed) => startBench(...passed), order)
    const round: Lane['round'] = async (...limits) => {
      const measured = await bench.evaluate((running, passed) => running.round(...passed), limits)
      if (uncaught) throw uncaught
      return measured
    }
    const opening = await round(workload.checkRuns ?? CHECK_RUNS, 0)
    return { page, bench, round, opening, checksum: await bench.evaluate((running) => running.checksum()) }
  } catch (error) {
    await page.close()
    throw uncaught ?? error
  }
}
