// Times one minimal game on each engine, from navigation to its first frame. `npm run first-frame -- <visits>`.
import { launchChromium } from '../scripts/chromium.ts'
import { checkInteger } from '../src/core/checks.ts'
import { ironbark } from '../src/tools/vite/index.ts'
import { openSite } from './first-frame/site.ts'
import { type Network, type Visit, visit } from './first-frame/visit.ts'

const NETWORKS: Record<string, Network | null> = {
  unthrottled: null,
  '1.6 Mbit/s, 150 ms': { latency: 150, downloadThroughput: 1.6e6 / 8 },
}

const MOMENTS = ['called', 'drawn'] as const

const rounds = checkInteger('The number of visits', Number(process.argv[2] ?? 9), 1)

/** The median, and the range of the middle half. */
function summary(visits: Visit[], moment: (typeof MOMENTS)[number]): string {
  const times = visits.map((one) => one[moment]).sort((a, b) => a - b)
  const [low, median, high] = [0.25, 0.5, 0.75].map((share) => times[Math.round(share * (times.length - 1))].toFixed())
  return `${median} (${low} to ${high})`
}

const sites = {
  Ironbark: await openSite(new URL('./first-frame/ironbark.ts', import.meta.url), ironbark({ checkAssets: false })),
  Phaser: await openSite(new URL('./first-frame/phaser.ts', import.meta.url)),
  PixiJS: await openSite(new URL('./first-frame/pixi.ts', import.meta.url)),
}
const networks = Object.values(NETWORKS)
const entrants = Object.entries(sites).map(([name, { url }]) => ({
  name,
  url,
  visits: networks.map((): Visit[] => []),
}))

const browser = await launchChromium()
try {
  // The browser's own start is no engine's cost.
  for (const { url } of entrants) await visit(browser, url, null)
  for (let round = 0; round < rounds; round++) {
    for (const [index, network] of networks.entries()) {
      for (const { url, visits } of entrants) visits[index].push(await visit(browser, url, network))
    }
    entrants.push(entrants.shift()!)
  }
  console.log(`Chromium ${browser.version()}. Milliseconds: the median of ${rounds} visits, and their middle half.\n`)
} finally {
  await browser.close()
  for (const site of Object.values(sites)) site.close()
}

const print = (...cells: string[]): void => console.log(`| ${cells.map((cell) => cell.padEnd(26)).join(' | ')} |`)
const heads = [
  'Engine',
  'kB gzip',
  ...Object.keys(NETWORKS).flatMap((name) => MOMENTS.map((moment) => `${moment}, ${name}`)),
]
print(...heads)
print(...heads.map(() => '-'.repeat(26)))
for (const { name, visits } of entrants.sort((a, b) => (a.name < b.name ? -1 : 1))) {
  print(
    name,
    (visits[0][0].bytes / 1000).toFixed(1),
    ...visits.flatMap((some) => MOMENTS.map((moment) => summary(some, moment))),
  )
}
