import { STEP_RATE } from '../../core/scene/frame/clock.ts'
import { type FrameTimes, TIMED_PHASES, type TimedPhase } from '../../core/scene/frame/frame-timing.ts'
import { element, setText } from './dom.ts'

const FRAMES_KEPT = 120
const BAR_WIDTH = 6
const HEIGHT = 112
const BUDGET_MS = 1000 / STEP_RATE

const COLORS: Record<TimedPhase, string> = {
  input: '#c9a2ff',
  jobs: '#ff8fc7',
  physicsProcess: '#4fd6c8',
  physics: '#2f8f9d',
  process: '#6aa9ff',
  timers: '#f2d16b',
  deletion: '#ff7a6b',
  transforms: '#f5a25d',
  draw: '#8fd46a',
}

/** A stacked bar for each of the latest frames, and the mean time of each phase. */
export class FrameGraph {
  readonly element: HTMLElement
  readonly #canvas = element('canvas', { width: FRAMES_KEPT * BAR_WIDTH, height: HEIGHT })
  readonly #summary = element('span')
  readonly #scale = element('span', { className: 'dim' })
  readonly #means = TIMED_PHASES.map(() => element('b'))
  readonly #frames: FrameTimes[] = []

  constructor() {
    const legend = TIMED_PHASES.map((phase, index) => {
      const swatch = element('i')
      swatch.style.background = COLORS[phase]
      return element('span', {}, swatch, phase, this.#means[index])
    })
    this.element = element(
      'section',
      { className: 'graph' },
      element('div', { className: 'caption' }, this.#summary, this.#scale),
      this.#canvas,
      element('div', { className: 'legend' }, ...legend),
    )
  }

  add(times: Readonly<FrameTimes>): void {
    if (this.#frames.push({ ...times }) > FRAMES_KEPT) this.#frames.shift()
  }

  refresh(): void {
    const frames = this.#frames
    const mean = (key: keyof FrameTimes): string =>
      (frames.reduce((sum, times) => sum + times[key], 0) / (frames.length || 1)).toFixed(2)
    const totals = frames.map(({ total }) => total).sort((a, b) => a - b)
    setText(this.#summary, `${mean('total')} ms a frame, worst ${(totals.at(-1) ?? 0).toFixed(1)}`)
    TIMED_PHASES.forEach((phase, index) => setText(this.#means[index], mean(phase)))

    // The scale is a power of two times the budget, and leaves out the worst few frames, so that it seldom jumps.
    let top = BUDGET_MS / 16
    while (top < totals[Math.floor(totals.length * 0.95)]) top *= 2
    setText(this.#scale, `0 to ${top.toFixed(1)} ms`)
    this.#draw(HEIGHT / top)
  }

  #draw(pixelsPerMs: number): void {
    const { width } = this.#canvas
    const context = this.#canvas.getContext('2d', { willReadFrequently: true })!
    context.clearRect(0, 0, width, HEIGHT)
    const tops = this.#frames.map(() => HEIGHT)
    for (const phase of TIMED_PHASES) {
      context.fillStyle = COLORS[phase]
      this.#frames.forEach((times, index) => {
        const height = times[phase] * pixelsPerMs
        context.fillRect(width - (tops.length - index) * BAR_WIDTH, (tops[index] -= height), BAR_WIDTH, height)
      })
    }
    context.fillStyle = '#ffffff99'
    context.fillRect(0, HEIGHT - BUDGET_MS * pixelsPerMs, width, 2)
  }
}
