import type { Workload } from '../../workload.ts'

export default [
  {
    id: 'polygons',
    title: 'One polygon moves among 5,000 still ones',
    ironbark: async (setting) => (await import('./ironbark.ts')).polygons(setting),
    targets: [],
    effort: 0.5,
  },
  {
    id: 'trails',
    title: '100 smooth, tapering lines of 30 points, each rebuilt in every frame',
    ironbark: async (setting) => (await import('./ironbark.ts')).trails(setting),
    targets: [],
    effort: 0.5,
  },
] satisfies Workload[]
