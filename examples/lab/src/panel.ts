import { workloads } from '../../../bench/page/workloads.ts'
import { counted, isResizable } from '../../../bench/sizes.ts'
import { contendersOf, type Workload } from '../../../bench/workload.ts'
import { drawTimeline, keyTo, legendOf, notesOn, ranked, standingsOf } from './charts.ts'
import { type Choice, SCALES, workloadOf } from './choice.ts'
import { nameOf } from './contenders.ts'
import { FRAMES_KEPT, Run } from './run.ts'

const FIRST_WORKLOAD = 'scripted-50k'
/** How long each contender of a race is measured. */
const RACE_SECONDS = 2
const REFRESH_MS = 250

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
/** What the visitor last asked for. It outlasts a workload that has no such size or contender. */
const wanted = { scale: '1', contender: 'wasm' }

function chosen(): Choice {
  return { workload: workloadMenu.value, scale: Number(sizeMenu.value), contender: contenderMenu.value }
}

/** Fills a menu, and selects the first of `values` that it has. */
function fill(menu: HTMLSelectElement, items: [value: string, text: string][], ...values: (string | null)[]): void {
  menu.replaceChildren(...items.map(([value, text]) => new Option(text, value)))
  menu.value = values.find((value) => items.some((item) => item[0] === value)) ?? items[0][0]
  menu.disabled = items.length === 1
}

/** Brings the menus, the notes and the address into line with the choice, and runs it. */
function applyChoice(): void {
  const workload = workloads.find(({ id }) => id === workloadMenu.value)!
  const sizes: [string, string][] = isResizable(workload)
    ? SCALES.map((each) => [String(each), counted(Math.round(workload.size * each))])
    : [['1', 'Fixed']]
  fill(sizeMenu, sizes, wanted.scale, '1')
  const scale = SCALES.find((each) => String(each) === wanted.scale) ?? 1
  for (const option of workloadMenu.options) option.text = workloadOf({ workload: option.value, scale }).title
  const contenders = contendersOf(workload).filter(({ role }) => role !== 'tenth' && role !== 'copy')
  fill(
    contenderMenu,
    contenders.map(({ id }) => [id, nameOf(id)]),
    wanted.contender,
  )
  find('#contenders').replaceChildren(...notesOn(contenders.map(({ id }) => id)))
  history.replaceState(null, '', `?${new URLSearchParams({ workload: workload.id, ...wanted }).toString()}`)
  start(contenderMenu.value)
}

function start(contender: string): void {
  current?.stop()
  runs.set(contender, (current = new Run({ ...chosen(), contender }, find('#stage'))))
  refresh()
}

function statusOf(run: Run): string {
  if (run.isFinal) {
    const [winner] = ranked([...runs.values()])
    return `The race is over. ${winner ? `${nameOf(winner.choice.contender)} won` : 'Nobody finished'}.`
  }
  const stage = run.checksum !== undefined ? 'measuring' : run.frames.length > 0 ? 'warming up' : 'building the scene'
  return `${nameOf(run.choice.contender)}: ${run.error ?? stage}.`
}

function refresh(): void {
  const run = current!
  const hasFinished =
    run.error || (run.isMeasuring && (run.seconds >= RACE_SECONDS || run.frames.length === FRAMES_KEPT))
  if (racers && hasFinished) {
    if (racers.length > 0) return start(racers.shift()!)
    racers = null
    run.isFinal = true
  }
  const status = `${workloadOf(run.choice).title}. ${statusOf(run)}`
  // A screen reader speaks the status each time that it is set.
  if (find('#status').textContent !== status) find('#status').textContent = status
  raceButton.textContent = racers ? 'Stop the race' : 'Race them all'
  find('#charted').textContent = nameOf(run.choice.contender)
  drawTimeline(find('#timeline'), run)
  find('#legend').replaceChildren(...legendOf(run))
  find('#standings').replaceChildren(...standingsOf([...runs.values()]))
  find('#key').replaceChildren(...keyTo([...runs.values()]))
}

function changeChoice({ target }: Event): void {
  racers = null
  if (target === sizeMenu) wanted.scale = sizeMenu.value
  if (target === contenderMenu) wanted.contender = contenderMenu.value
  else runs.clear()
  applyChoice()
}

function toggleRace(): void {
  const { contender } = chosen()
  if (racers) {
    racers = null
    return start(contender)
  }
  // The chosen one runs last, so that it is on the stage when the race is over.
  racers = [...[...contenderMenu.options].map(({ value }) => value).filter((id) => id !== contender), contender]
  runs.clear()
  start(racers.shift()!)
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
  wanted.scale = query.get('scale') ?? wanted.scale
  wanted.contender = query.get('contender') ?? wanted.contender
  applyChoice()
  setInterval(refresh, REFRESH_MS)
}
