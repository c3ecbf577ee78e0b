import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, relative } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import { launchChromium } from '../scripts/chromium.ts'
import { checkInteger } from '../src/core/checks.ts'
import type { Gauge, Reading } from './gauges/gauge.ts'
import { describeEnvironment } from './runner/environment.ts'
import { type Lane, openLane, type Venue } from './runner/lane.ts'
import { openProcess } from './runner/process-lane.ts'
import { profile } from './runner/profile.ts'
import { type OpenRunner, type Pace, race, type Race } from './runner/race.ts'
import { describeRace, describeReading, describeTargets } from './runner/report.ts'
import { withEngines } from './runner/revisions.ts'
import { select, type Selected } from './runner/selection.ts'
import { withProgram, withSite } from './runner/site.ts'
import type { Contender, Workload } from './workload.ts'

const USAGE = `npm run bench -- [filter...] [options]

A filter is a workload's id, or a part of several. Files are written to bench/results/.

  --only a,b     run only these contenders, such as wasm,pixi
  --against rev  also run the engine of a release or git revision, such as 0.1.0 or HEAD~3
  --size n       build the workloads at this size, such as 500
  --quick        measure briefly
  --draw         draw on the GPU, and also time each frame until its picture is finished
  --headless     time Ironbark alone, in Node
  --profile a    profile one contender, and list the functions with the most self time and garbage
  --screenshot   save each contender's picture, really drawn
  --list         list the workloads and their contenders
  --help         show this text`

const FULL: Pace = { warmUpMs: 300, rounds: 5, roundMs: 200, roundRuns: 20 }
const QUICK: Pace = { warmUpMs: 150, rounds: 3, roundMs: 70, roundRuns: 3 }

const isIronbark = ({ role }: Contender): boolean => ['ironbark', 'tenth', 'revision'].includes(role)

function save(name: string, content: string | Buffer): void {
  const path = fileURLToPath(new URL(`results/${name}`, import.meta.url))
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, content)
  console.log(`Wrote ${relative('.', path)}`)
}

/** Where the races are run. */
interface Track {
  open: OpenRunner
  /** Absent in Node, where no gauge is read. */
  venue?: Venue
}

async function measureAll({ open, venue }: Track, selection: Selected[], gauges: Gauge[], pace: Pace): Promise<void> {
  const environment = await describeEnvironment(venue?.browser)
  const drawing = venue?.draws ? `drawing on ${environment.hardware.gpu}` : 'with draw calls skipped'
  console.log(`Times are the main thread's, ${venue ? drawing : 'in Node'}. Restricted fast paths are in brackets.\n`)
  const races: Race[] = []
  for (const { workload, contenders } of selection) {
    const finished = await race(open, workload, contenders, pace)
    console.log(`${describeRace(finished)}\n`)
    races.push(finished)
  }
  const readings: Reading[] = []
  for (const gauge of gauges) {
    const reading = { id: gauge.id, title: gauge.title, ...(await gauge.read(venue!)) }
    console.log(`${describeReading(reading)}\n`)
    readings.push(reading)
  }
  if (races.length + readings.length > 1) console.log(`${describeTargets([...races, ...readings])}\n`)

  const date = new Date().toISOString()
  const report = { version: 1, date, ...environment, draws: venue?.draws, pace, races, readings }
  save(`${date.replaceAll(':', '-')}.json`, JSON.stringify(report, null, 2))
  if (races.some(({ faults }) => faults.length > 0)) process.exitCode = 1
}

type OpenLane = (workload: Workload, contender: Contender) => Promise<Lane>

async function eachLane(open: OpenLane, selection: Selected[], use: (lane: Lane, name: string) => Promise<void>) {
  for (const { workload, contenders } of selection) {
    for (const contender of contenders) {
      const lane = await open(workload, contender)
      await use(lane, `${workload.id}.${encodeURIComponent(contender.id)}`)
      await lane.close()
    }
  }
}

async function saveProfile(lane: Lane, name: string): Promise<void> {
  const { cpuProfile, summary } = await profile(lane)
  console.log(`${name}\n${summary}`)
  save(`${name}.cpuprofile`, JSON.stringify(cpuProfile))
}

async function saveScreenshot(lane: Lane, name: string): Promise<void> {
  const dataUrl = await lane.bench.evaluate((running) => running.picture())
  save(`${name}.png`, Buffer.from(dataUrl.split(',')[1], 'base64'))
}

async function main(): Promise<void> {
  const { values: options, positionals: filters } = parseArgs({
    allowPositionals: true,
    options: {
      only: { type: 'string' },
      against: { type: 'string' },
      size: { type: 'string' },
      quick: { type: 'boolean' },
      draw: { type: 'boolean', default: false },
      headless: { type: 'boolean' },
      profile: { type: 'string' },
      screenshot: { type: 'boolean' },
      list: { type: 'boolean' },
      help: { type: 'boolean' },
    },
  })
  if (options.help) return console.log(USAGE)

  const size = options.size === undefined ? undefined : checkInteger('--size', Number(options.size), 10)
  const { selection, gauges } = await select(
    filters,
    (options.profile ?? options.only)?.split(',') ?? [],
    size,
    options.against,
  )
  if (options.list) {
    for (const { workload, contenders } of selection) {
      console.log(`${workload.id}: ${workload.title}\n  ${contenders.map(({ id }) => id).join(', ')}`)
    }
    for (const { id, title } of gauges) console.log(`${id}: ${title}`)
    return
  }

  const pace = options.quick ? QUICK : FULL
  if (options.headless) {
    const clash = (['draw', 'profile', 'screenshot'] as const).find((name) => options[name])
    if (clash) throw new Error(`--${clash} needs a browser, so it cannot go with --headless.`)
    const ownOnly = selection
      .map(({ workload, contenders }) => ({ workload, contenders: contenders.filter(isIronbark) }))
      .filter(({ contenders }) => contenders.length > 0)
    if (ownOnly.length === 0) throw new Error("--headless runs only Ironbark's side of the races, and none was chosen.")
    return withEngines(withProgram, ownOnly, (pathFor) => {
      const open: OpenRunner = (workload, contender) => openProcess(pathFor(contender), workload, contender)
      return measureAll({ open }, ownOnly, [], pace)
    })
  }
  await withEngines(withSite, selection, async (urlFor) => {
    // Headless Chromium renders in software unless it is told otherwise.
    const venue = {
      browser: await launchChromium(options.draw ? ['--enable-gpu'] : []),
      url: urlFor(),
      draws: options.draw,
    }
    const open: OpenLane = (workload, contender) => openLane({ ...venue, url: urlFor(contender) }, workload, contender)
    try {
      if (options.profile) await eachLane(open, selection, saveProfile)
      else if (options.screenshot) await eachLane(open, selection, saveScreenshot)
      else await measureAll({ open, venue }, selection, gauges, pace)
    } finally {
      await venue.browser.close()
    }
  })
}

await main().catch((error: Error) => {
  console.error(error.message)
  process.exitCode = 1
})
