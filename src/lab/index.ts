// The `ironbark/lab` entry point.
export { type FrameTimes, TIMED_PHASES, type TimedPhase, timeFrames } from '../scene/frame-timing.ts'
