import { workloads } from '../../../bench/page/workloads.ts'
import { counted, isResizable } from '../../../bench/sizes.ts'
import { contendersOf, type Workload } from '../../../bench/workload.ts'
import { drawTimeline, legendOf, standingsOf } from './charts.ts'
import { type Choice, SCALES, workloadOf } from './choice.ts'
import { FRAMES_KEPT, Run } from './run.ts'

const FIRST_WORKLOAD = 'scripted-50k'
/** How long each contender of a race is measured. */
const RACE_SECONDS = 2
const REFRESH_MS = 250
const NAMES: Record<string, string> = {
  wasm: 'Ironbark, wasm',
  js: 'Ironbark, JS',
  pixi: 'PixiJS',
  phaser: 'Phaser',
  objects: 'Plain objects',
}

const find = <T extends HTMLElement>(selector: string): T => document.querySelector<T>(selector)!
document.body.append(find<HTMLTemplateElement>('#panel').content)
find('#coarse-timer').hidden = crossOriginIsolated
const [workloadMenu, sizeMenu, contenderMenu] = document.querySelectorAll('select')
const raceButton = find('button')

/** The latest run of each contender on the chosen workload and size. */
const runs = new Map<string, Run>()
let current: Run | undefined
/** The contenders that have yet to run in a race. Null when there is none. */
let racers: string[] | null = null
/** The run that a race ended with. */
let lastRacer: Run | undefined

function chosen(): Choice {
  return { workload: workloadMenu.value, scale: Number(sizeMenu.value), contender: contenderMenu.value }
}

/** Fills a menu, and selects the first of `wanted` that it has. */
function fill(menu: HTMLSelectElement, items: [value: string, text: string][], ...wanted: (string | null)[]): void {
  menu.replaceChildren(...items.map(([value, text]) => new Option(text, value)))
  menu.value = wanted.find((value) => items.some((item) => item[0] === value)) ?? items[0][0]
  menu.disabled = items.length === 1
}

function nameOf(contender: string): string {
  return NAMES[contender] ?? (workloadOf(chosen()).fastPaths?.[contender] ? `(${contender})` : contender)
}

function fillMenus(scale: string | null, contender: string | null): void {
  for (const option of workloadMenu.options) option.text = workloadOf({ workload: option.value, scale: 1 }).title
  const workload = workloads.find(({ id }) => id === workloadMenu.value)!
  const sizes: [string, string][] = isResizable(workload)
    ? SCALES.map((each) => [String(each), counted(Math.round(workload.size * each))])
    : [['1', 'Fixed']]
  fill(sizeMenu, sizes, scale, '1')
  const contenders = contendersOf(workload).filter(({ role }) => role !== 'tenth' && role !== 'copy')
  fill(
    contenderMenu,
    contenders.map(({ id }) => [id, nameOf(id)]),
    contender,
  )
}

function start(contender = contenderMenu.value): void {
  contenderMenu.value = contender
  workloadMenu.selectedOptions[0].text = workloadOf(chosen()).title
  current?.stop()
  runs.set(contender, (current = new Run(chosen(), find('#stage'))))
  const query = new URLSearchParams({ workload: workloadMenu.value, scale: sizeMenu.value, contender })
  history.replaceState(null, '', `?${query.toString()}`)
  refresh()
}

function refresh(): void {
  const run = current!
  const hasFinished =
    run.error || (run.isMeasuring && (run.seconds >= RACE_SECONDS || run.frames.length === FRAMES_KEPT))
  if (racers && hasFinished) {
    if (racers.length > 0) return start(racers.shift())
    racers = null
    lastRacer = run
  }
  const verdict = run === lastRacer ? ' The race is over.' : ''
  const stage = run.checksum !== undefined ? 'measuring' : run.frames.length > 0 ? 'warming up' : 'building the scene'
  find('#status').textContent =
    `${workloadOf(run.choice).title}. ${nameOf(run.choice.contender)}: ${run.error ?? stage}.${verdict}`
  raceButton.textContent = racers ? 'Stop the race' : 'Race them all'
  drawTimeline(find('#timeline'), run)
  find('#legend').replaceChildren(...legendOf(run))
  find('#standings').replaceChildren(...standingsOf([...runs.values()], nameOf))
}

function changeChoice({ target }: Event): void {
  racers = null
  if (target === workloadMenu) fillMenus(null, contenderMenu.value)
  if (target !== contenderMenu) runs.clear()
  start()
}

function toggleRace(): void {
  racers = racers ? null : [...contenderMenu.options].map(({ value }) => value)
  if (!racers) return refresh()
  runs.clear()
  start(racers.shift())
}

/** Races against PixiJS and Phaser lead the menu, and first those that have sizes. */
function interestOf(workload: Workload): number {
  return workload.peers?.pixi || workload.peers?.phaser ? 1 + Number(isResizable(workload)) : 0
}

/** Starts with the choice that the page's address holds. */
export function openPanel(): void {
  find('form').addEventListener('change', changeChoice)
  raceButton.addEventListener('click', toggleRace)
  const query = new URLSearchParams(location.search)
  // The page measures a scene once it has warmed up.
  const racesFirst = workloads.filter(({ happensOnce }) => !happensOnce).sort((a, b) => interestOf(b) - interestOf(a))
  fill(
    workloadMenu,
    racesFirst.map(({ id, title }) => [id, title]),
    query.get('workload'),
    FIRST_WORKLOAD,
  )
  fillMenus(query.get('scale'), query.get('contender'))
  start()
  setInterval(refresh, REFRESH_MS)
}
