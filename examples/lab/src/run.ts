import type { PhaseTimes } from '../../../bench/page/phase-probe.ts'
import { percentile } from '../../../src/tools/lab/summary.ts'
import type { Choice } from './choice.ts'
import type { StageFrame } from './stage.ts'

/** How many of the latest frames the charts cover. */
export const FRAMES_KEPT = 240

const totalOf = (times: PhaseTimes): number => Object.values(times).reduce((sum, time) => sum + time, 0)

/** One contender on the stage, and what it has measured. */
export class Run {
  readonly choice: Choice
  /** The latest frames. Those of the warm-up are dropped as it ends. */
  readonly frames: { times: PhaseTimes; at: number }[] = []
  /** Set as the warm-up ends. */
  checksum: number | undefined
  error: string | undefined
  /** Once set, the figures stand, while the stage plays on. */
  isFinal = false
  readonly #frame: StageFrame = document.createElement('iframe')

  constructor(choice: Choice, parent: Element) {
    this.choice = choice
    this.#frame.order = {
      ...choice,
      onFrame: (times) => {
        if (this.isFinal) return
        // A copy, so that the figures do not keep the stage's realm alive.
        if (this.frames.push({ times: { ...times }, at: performance.now() }) > FRAMES_KEPT) this.frames.shift()
      },
      onWarm: (checksum) => {
        this.checksum = checksum
        this.frames.length = 0
      },
      onError: (message) => {
        if (!this.isFinal) this.error = message
      },
    }
    this.#frame.title = 'The running workload'
    this.#frame.src = '?stage'
    parent.append(this.#frame)
  }

  /** The time from the first kept frame to the last. */
  get seconds(): number {
    return this.frames.length > 1 ? (this.frames.at(-1)!.at - this.frames[0].at) / 1000 : 0
  }

  get isMeasuring(): boolean {
    return this.checksum !== undefined && this.seconds > 0
  }

  get mean(): PhaseTimes {
    const mean: Record<string, number> = {}
    for (const { times } of this.frames) {
      for (const [phase, time] of Object.entries(times)) mean[phase] = (mean[phase] ?? 0) + time / this.frames.length
    }
    return mean
  }

  /** The mean frame's milliseconds. */
  get total(): number {
    return totalOf(this.mean)
  }

  /** The time of the frame at this fraction of the way from the quickest to the slowest. */
  percentile(fraction: number): number {
    return percentile(
      this.frames.map(({ times }) => totalOf(times)),
      fraction,
    )
  }

  stop(): void {
    // A removed frame would keep its GPU memory until it is collected.
    const canvas = this.#frame.contentDocument?.querySelector('canvas')
    const gl = this.frames.length > 0 ? (canvas?.getContext('webgl2') ?? canvas?.getContext('webgl')) : null
    this.#frame.remove()
    gl?.getExtension('WEBGL_lose_context')?.loseContext()
  }
}
