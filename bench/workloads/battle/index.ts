import { fasterBy } from '../../targets.ts'
import type { Workload } from '../../workload.ts'

export default [
  {
    id: 'battle',
    title: '1,000 y-sorted characters with shadows, health bars and names, among skills and damage numbers',
    ironbark: async (setting) => (await import('./ironbark.ts')).battle(setting),
    peers: {
      pixi: async (setting) => (await import('./pixi.ts')).battle(setting),
      phaser: async (setting) => (await import('./phaser.ts')).battle(setting),
    },
    targets: [fasterBy(5)],
  },
] satisfies Workload[]
