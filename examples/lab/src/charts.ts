import { agree } from '../../../bench/page/checksum.ts'
import type { PhaseTimes } from '../../../bench/page/phase-probe.ts'
import { CONTENDERS, nameOf } from './contenders.ts'
import { FRAMES_KEPT, type Run } from './run.ts'

/** From the bottom of a stack up. */
const BANDS: { name: string; color: string; phases: (keyof PhaseTimes)[] }[] = [
  { name: 'Scripts', color: '#ffc857', phases: ['scripts', 'input', 'jobs', 'physicsProcess', 'process'] },
  { name: 'Physics', color: '#ff8a5c', phases: ['physics'] },
  { name: 'Timers and tweens', color: '#c792ff', phases: ['timers'] },
  { name: 'Deletion', color: '#ff5e8a', phases: ['deletion'] },
  { name: 'Transforms', color: '#35c4a8', phases: ['transforms'] },
  { name: 'Drawing', color: '#4aa8ff', phases: ['draw'] },
  { name: "A peer's frame: its updates, transforms and drawing", color: '#7f8fd0', phases: ['render'] },
]

/** Milliseconds below which a band is left out of the legend. */
const TOO_SHORT = 0.005

function bandsOf(times: PhaseTimes) {
  return BANDS.map((band) => ({ ...band, time: band.phases.reduce((sum, phase) => sum + (times[phase] ?? 0), 0) }))
}

function element(tag: string, content: (Node | string)[], style = ''): HTMLElement {
  const made = document.createElement(tag)
  made.append(...content)
  made.style.cssText = style
  return made
}

/** The least of 1, 2, 5, 10, 20 and so on that is no less than `value`. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value))
  return [1, 2, 5, 10].find((digit) => digit * power >= value)! * power
}

export function drawTimeline(canvas: HTMLCanvasElement, run: Run): void {
  const { frames } = run
  const { clientWidth: width, clientHeight: height } = canvas
  canvas.width = width * devicePixelRatio
  canvas.height = height * devicePixelRatio
  const context = canvas.getContext('2d')!
  context.scale(devicePixelRatio, devicePixelRatio)
  if (frames.length === 0) return

  // The rare spike may run off the top, so that it does not flatten the rest.
  const top = roundUp(Math.max(0.1, run.percentile(0.9) * 1.25))
  const barWidth = width / Math.max(frames.length, FRAMES_KEPT / 4)
  frames.forEach(({ times }, i) => {
    let y = height
    for (const { color, time } of bandsOf(times)) {
      const barHeight = (time / top) * height
      context.fillStyle = color
      context.fillRect(i * barWidth, (y -= barHeight), barWidth * 0.85, barHeight)
    }
  })
  context.font = '12px system-ui'
  for (const fraction of [1, 0.5]) {
    const y = height * (1 - fraction)
    const label = `${top * fraction} ms`
    context.fillStyle = '#ffffff30'
    context.fillRect(0, y, width, 1)
    context.fillStyle = '#111a2ddd'
    context.fillRect(0, y + 1, context.measureText(label).width + 12, 18)
    context.fillStyle = '#dde5f5'
    context.fillText(label, 6, y + 14)
  }
}

export function legendOf(run: Run): HTMLElement[] {
  return bandsOf(run.mean)
    .filter(({ time }) => time >= TOO_SHORT)
    .map(({ name, color, time }) => element('li', [`${name} ${time.toFixed(2)} ms`], `--color:${color}`))
}

/** The colours of every bar in the standings. */
export function keyTo(runs: Run[]): HTMLElement[] {
  const shown = ranked(runs).flatMap((run) => bandsOf(run.mean).filter(({ time }) => time >= TOO_SHORT))
  return BANDS.filter(({ name }) => shown.some((band) => band.name === name)).map(({ name, color }) =>
    element('li', [name], `--color:${color}`),
  )
}

export function notesOn(contenders: string[]): HTMLElement[] {
  return contenders
    .map((id) => CONTENDERS[id])
    .flatMap(({ name, about }) => (about ? [element('li', [element('b', [name]), `: ${about}.`])] : []))
}

/** The runs that have figures, quickest first. */
export function ranked(runs: Run[]): Run[] {
  return runs.filter((run) => run.isMeasuring && !run.error).sort((a, b) => a.total - b.total)
}

/** A table row for each run, quickest first. Scenes are checked against one of Ironbark's, if that has run. */
export function standingsOf(runs: Run[]): HTMLElement[] {
  const measured = ranked(runs)
  const reference = measured.find(({ choice }) => ['wasm', 'js'].includes(choice.contender)) ?? measured[0]
  const row = (cells: (Node | string)[]) =>
    element(
      'tr',
      cells.map((cell) => element('td', [cell])),
    )
  const verdictOn = (run: Run): string => {
    if (measured.length === 1) return '–'
    return agree(run.checksum!, reference.checksum!) ? 'same' : 'differs'
  }
  return [
    ...measured.map((run) => {
      const bands = bandsOf(run.mean).map(({ color, time }) =>
        element('span', [], `--color:${color};width:${(100 * time) / measured.at(-1)!.total}%`),
      )
      return row([
        nameOf(run.choice.contender),
        Object.assign(element('div', bands), { className: 'bar' }),
        run.total.toFixed(2),
        run.percentile(0.99).toFixed(2),
        measured[0].total > 0 ? `${(run.total / measured[0].total).toFixed(1)}×` : '–',
        ((run.frames.length - 1) / run.seconds).toFixed(0),
        verdictOn(run),
      ])
    }),
    ...runs.filter(({ error }) => error).map(({ choice }) => row([nameOf(choice.contender), 'Failed'])),
  ]
}
