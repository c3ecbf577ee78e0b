import { CHECK_RUNS, checksumOf } from '../../../bench/page/checksum.ts'
import { type PhaseTimes, probePhases } from '../../../bench/page/phase-probe.ts'
import { VIEW } from '../../../bench/stages/view.ts'
import { contendersOf } from '../../../bench/workload.ts'
import { type Choice, workloadOf } from './choice.ts'

/** What the panel asks of a stage. */
export interface Order extends Choice {
  /** After the first runs, which are also the warm-up. */
  onChecksum(checksum: number): void
  onFrame(times: PhaseTimes): void
  onError(message: string): void
}

export type StageFrame = HTMLIFrameElement & { order?: Order }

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

    for (let runs = 1; ; runs++) {
      await new Promise(requestAnimationFrame)
      order.onFrame(timeRun(trial))
      if (runs === (workload.checkRuns ?? CHECK_RUNS)) order.onChecksum(checksumOf(trial))
    }
  } catch (error) {
    order.onError(String(error))
  }
}
