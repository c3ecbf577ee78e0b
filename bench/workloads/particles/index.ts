import { fasterBy } from '../../targets.ts'
import type { Workload } from '../../workload.ts'

export default [
  {
    id: 'particles',
    title: '200,000 particles that fall, shrink and fade',
    ironbark: async (setting) => (await import('./ironbark.ts')).fountain(setting),
    peers: {
      pixi: async (setting) => (await import('./pixi.ts')).sprites(setting),
      phaser: async (setting) => (await import('./phaser.ts')).fountain(setting),
    },
    fastPaths: { 'pixi-particles': async (setting) => (await import('./pixi.ts')).particles(setting) },
    targets: [fasterBy(3)],
    checkRuns: 2,
  },
] satisfies Workload[]
