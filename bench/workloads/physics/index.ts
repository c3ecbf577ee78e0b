import { resultOf } from '../../result.ts'
import { fasterBy, nearlyLinear, type Target, within } from '../../targets.ts'
import type { Start, Workload } from '../../workload.ts'

const pile =
  (count: number, isAsleep = false): Start =>
  async (setting) =>
    (await import('./ironbark.ts')).pile(setting, count, isAsleep)
const barePile =
  (count: number, isAsleep = false): Start =>
  async () =>
    (await import('./rapier.ts')).pile(count, isAsleep)
const walkers =
  (count: number, isWrapped: boolean): Start =>
  async (setting) =>
    (await import('./ironbark.ts')).walkers(setting, count, isWrapped)

const addsNothing: Target = {
  goal: 'under 1 ms more than rapier for the 100 frames',
  measure(ironbark, all) {
    const bare = resultOf(all, 'rapier')
    return bare && ironbark.median - bare.median
  },
  isMet: (milliseconds) => milliseconds < 1,
}

export default [
  {
    id: 'physics-awake',
    title: '5,000 awake balls: an undrawn frame against a bare Rapier step',
    ironbark: pile(5000),
    peers: { rapier: barePile(5000) },
    targets: [within(1.15, 'rapier')],
    checkRuns: 5,
  },
  {
    id: 'physics-asleep',
    title: '100 undrawn frames with 5,000 sleeping balls',
    ironbark: pile(5000, true),
    peers: { rapier: barePile(5000, true) },
    targets: [addsNothing],
    checkRuns: 2,
    effort: 0.25,
  },
  {
    id: 'physics-pile',
    title: "A pile of 2,000 balls against Phaser's Matter",
    ironbark: pile(2000),
    peers: { matter: async () => (await import('./matter.ts')).pile(2000) },
    targets: [fasterBy(2, 'matter')],
    checkRuns: 5,
    effort: 0.5,
  },
  ...[false, true].map((isWrapped) => ({
    id: isWrapped ? 'physics-wrapped-walkers' : 'physics-walkers',
    title: `500 characters walking over hills${isWrapped ? ', each under a parent of its own' : ''}`,
    ironbark: walkers(500, isWrapped),
    ironbarkTenth: walkers(50, isWrapped),
    against: '0.1.0',
    targets: [within(0.25, '0.1.0'), nearlyLinear],
    effort: 0.5,
  })),
] satisfies Workload[]
