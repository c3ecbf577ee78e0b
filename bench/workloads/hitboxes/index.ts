import { fasterBy } from '../../targets.ts'
import type { Workload } from '../../workload.ts'

export default [
  {
    id: 'hitboxes',
    title: '5,000 bullets against 20,000 moving enemies',
    ironbark: async (setting) => (await import('./ironbark.ts')).hitboxes(setting),
    peers: { phaser: async (setting) => (await import('./phaser.ts')).arcade(setting) },
    targets: [fasterBy(10)],
  },
] satisfies Workload[]
