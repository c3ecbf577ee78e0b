import { fasterBy } from '../../targets.ts'
import type { Workload } from '../../workload.ts'

// Neither a particle container nor a GPU layer has a hierarchy, so there is no fast path.
export default [
  {
    id: 'characters',
    title: '50,000 parts in 5,000 jointed characters',
    ironbark: async (setting) => (await import('./ironbark.ts')).sprites(setting),
    peers: {
      pixi: async (setting) => (await import('./pixi.ts')).sprites(setting),
      phaser: async (setting) => (await import('./phaser.ts')).containers(setting),
    },
    targets: [fasterBy(7)],
  },
] satisfies Workload[]
