import type { Workload } from '../../workload.ts'

export default [
  {
    id: 'keyframes',
    title: '1,000 cut-out figures of 16 sprites, each with keyframed rotation and position',
    ironbark: async (setting) => (await import('./ironbark.ts')).figures(setting),
    peers: { pixi: async (setting) => (await import('./pixi.ts')).figures(setting) },
    targets: [],
  },
] satisfies Workload[]
