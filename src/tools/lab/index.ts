// The `ironbark/lab` entry point.
export { type FrameTimes, TIMED_PHASES, type TimedPhase, timeFrames } from '../../core/scene/frame/frame-timing.ts'
export { compareKernels, type ComparisonOptions } from './compare-kernels.ts'
export type { KernelComparison, KernelTimes } from './summary.ts'
