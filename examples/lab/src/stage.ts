import { CHECK_RUNS, checksumOf } from '../../../bench/page/checksum.ts'
import { type PhaseTimes, probePhases } from '../../../bench/page/phase-probe.ts'
import { VIEW } from '../../../bench/stages/view.ts'
import { contendersOf, type Trial } from '../../../bench/workload.ts'
import { type Choice, workloadOf } from './choice.ts'

/** Lets the JS engine optimise the scripts before they are measured. */
const WARM_UP_MS = 1000

/** What the panel asks of a stage. */
export interface Order extends Choice {
  /** The warm-up has ended. The checksum is of a frame that is the same for all contenders. */
  onWarm(checksum: number): void
  onFrame(times: PhaseTimes): void
  onError(message: string): void
}

export type StageFrame = HTMLIFrameElement & { order?: Order }

/** Fills the stage of a workload that draws nothing, outside the time that is measured. */
function illustrate(pen: CanvasRenderingContext2D, trial: Trial): void {
  pen.reset()
  Object.assign(pen, { font: '40px system-ui', textAlign: 'center', fillStyle: '#94a3bf' })
  if (!trial.sketch)
    return pen.fillText('This workload only computes: it draws nothing.', VIEW.width / 2, VIEW.height / 2)
  pen.fillText('Only the simulation is timed, and not this sketch of it.', VIEW.width / 2, 80)
  trial.sketch(pen)
}

/** Runs a contender on each display frame, until the panel removes this frame. */
export async function perform(order: Order): Promise<void> {
  try {
    document.body.className = 'stage'
    const canvas = document.body.appendChild(Object.assign(document.createElement('canvas'), VIEW))
    const workload = workloadOf(order)
    const contender = contendersOf(workload).find(({ id }) => id === order.contender)!
    const timeRun = await probePhases(contender)
    const trial = await contender.start(canvas)
    // Every contender fills the same number of pixels, however large the page shows them.
    canvas.style.cssText = `width:${VIEW.width / devicePixelRatio}px;height:${VIEW.height / devicePixelRatio}px;transform-origin:0 0`
    const fit = (): void => void (canvas.style.scale = String((innerWidth * devicePixelRatio) / VIEW.width))
    addEventListener('resize', fit)
    fit()

    // Null if the contender draws on the canvas itself.
    const pen = canvas.getContext('2d')

    async function runFrame(): Promise<void> {
      await new Promise(requestAnimationFrame)
      order.onFrame(timeRun(trial))
      if (pen) illustrate(pen, trial)
    }
    for (let runs = workload.checkRuns ?? CHECK_RUNS; runs > 0; runs--) await runFrame()
    const checksum = checksumOf(trial)
    const warmAt = performance.now() + WARM_UP_MS
    while (performance.now() < warmAt) await runFrame()
    order.onWarm(checksum)
    for (;;) await runFrame()
  } catch (error) {
    order.onError(String(error))
  }
}
