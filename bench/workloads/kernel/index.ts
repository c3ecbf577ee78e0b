import { fasterBy } from '../../targets.ts'
import type { Start, Workload } from '../../workload.ts'
import type * as passes from './passes.ts'

/** A pass on the two kernels. */
const duel = (name: string, title: string, factor: number, ironbark: Start): Workload => ({
  id: `kernel-${name}`,
  title,
  ironbark,
  targets: [fasterBy(factor, 'js')],
  isInternal: true,
  checkRuns: 3,
  effort: 0.4,
})

/** The same, beside both baselines. */
const pass = (name: keyof typeof passes, title: string, factor: number): Workload => ({
  ...duel(name, title, factor, async (setting) => (await import('./passes.ts'))[name](setting)),
  peers: { objects: async () => (await import('./objects.ts'))[name]() },
  copy: async () => (await import('./copy.ts')).copy(name),
})

export default [
  pass('move', 'Propagate 50,000 nodes, in branches of ten whose tops have moved', 2),
  pass('turn', 'Propagate the same when every node has turned', 2),
  pass('sort', 'Sort a process list of 50,000 whose priorities have all changed', 2),
  pass('draw', 'Build the draw list of 50,000 sprites sorted by y', 2),
  pass('flush', 'Flush a delete queue of 5,000 branches of ten', 1),
  duel('collide', 'Find the overlaps of 5,000 areas with 15,000 others, when all have moved', 2, async (setting) =>
    (await import('./collide.ts')).collide(setting),
  ),
  duel('separate', 'Push 5,000 solid hitboxes apart, when all have moved', 2, async (setting) =>
    (await import('./separate.ts')).separate(setting),
  ),
]
