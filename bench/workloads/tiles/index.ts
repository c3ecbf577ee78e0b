import { within } from '../../targets.ts'
import type { Workload } from '../../workload.ts'

export default [
  {
    id: 'tiles',
    title: 'A camera pans over a map of 4,096 x 4,096 tiles',
    ironbark: async (setting) => (await import('./ironbark.ts')).pan(setting, 4096),
    fastPaths: { 'map-64': async (setting) => (await import('./ironbark.ts')).pan(setting, 64) },
    targets: [within(1.5, 'map-64')],
  },
  {
    id: 'tiles-fill',
    title: 'Filling 1,024 x 1,024 cells one by one',
    ironbark: async (setting) => (await import('./ironbark.ts')).fill(setting, 1024),
    targets: [],
    checkRuns: 2,
    effort: 0.3,
  },
] satisfies Workload[]
