import { type Target, within } from '../../targets.ts'
import type { Start, Workload } from '../../workload.ts'

const start =
  (count: number): Start =>
  async (setting) =>
    (await import('./ironbark.ts')).timers(setting, count)

const nextToNothing: Target = {
  goal: 'under 1 ms for the 100 frames',
  measure: (ironbark) => ironbark.median,
  isMet: (milliseconds) => milliseconds < 1,
}

export default [
  {
    id: 'timers',
    title: '100 undrawn frames with 50,000 waiting tree timers',
    ironbark: start(50_000),
    ironbarkTenth: start(5_000),
    targets: [nextToNothing, within(1.5, 'wasm-tenth')],
    effort: 0.25,
  },
] satisfies Workload[]
