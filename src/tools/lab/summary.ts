import type { KernelKind } from '../../core/kernel/index.ts'
import { TIMED_PHASES, type TimedPhase } from '../../core/scene/frame/frame-timing.ts'
import type { Sample } from './trial.ts'

/** One figure on both kernels. */
export interface KernelTimes {
  /** Milliseconds a frame. */
  wasm: number
  /** Milliseconds a frame. */
  js: number
  /** `js` over `wasm`. Null if either is too short for the timer. */
  speedup: number | null
}

/** What `compareKernels` found. */
export interface KernelComparison {
  /** The mean of each phase and of the `total`, and the whole frame's `median` and `p99`. Suits `console.table`. */
  times: Record<TimedPhase | 'total' | 'median' | 'p99', KernelTimes>
  /** The first frame, counted from 1 with the warm-up, after which the two states differed. Null if none did. */
  divergedAt: number | null
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length
/** By nearest rank. */
export const percentile = (values: number[], fraction: number): number =>
  Float64Array.from(values).sort()[Math.ceil(values.length * fraction) - 1]
const rounded = (value: number, decimals: number): number => Number(value.toFixed(decimals))

export function summarise(samples: Record<KernelKind, Sample[]>, warmUpFrames: number): KernelComparison {
  function compare(phase: TimedPhase | 'total', figure: (values: number[]) => number): KernelTimes {
    const [wasm, js] = [samples.wasm, samples.js].map((frames) =>
      figure(frames.slice(warmUpFrames).map(({ times }) => times[phase])),
    )
    return { wasm: rounded(wasm, 4), js: rounded(js, 4), speedup: wasm > 0 && js > 0 ? rounded(js / wasm, 2) : null }
  }
  const means = Object.fromEntries(TIMED_PHASES.map((phase) => [phase, compare(phase, mean)]))
  const firstDifferent = samples.wasm.findIndex(({ checksum }, frame) => checksum !== samples.js[frame].checksum)
  return {
    times: {
      ...(means as Record<TimedPhase, KernelTimes>),
      total: compare('total', mean),
      median: compare('total', (values) => percentile(values, 0.5)),
      p99: compare('total', (values) => percentile(values, 0.99)),
    },
    divergedAt: firstDifferent < 0 ? null : firstDifferent + 1,
  }
}
