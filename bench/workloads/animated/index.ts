import { fasterBy } from '../../targets.ts'
import type { Workload } from '../../workload.ts'

export default [
  {
    id: 'animated',
    title: '20,000 animated sprites',
    ironbark: async (setting) => (await import('./ironbark.ts')).sprites(setting),
    peers: {
      pixi: async (setting) => (await import('./pixi.ts')).sprites(setting),
      phaser: async (setting) => (await import('./phaser.ts')).sprites(setting),
    },
    targets: [fasterBy(5)],
  },
] satisfies Workload[]
