import { fasterBy } from '../../targets.ts'
import type { Workload } from '../../workload.ts'

export default [
  {
    id: 'churn',
    title: '20,000 scripted sprites, with 500 freed and 500 made each frame',
    ironbark: async (setting) => (await import('./ironbark.ts')).sprites(setting),
    peers: {
      pixi: async (setting) => (await import('./pixi.ts')).sprites(setting, { pooled: false }),
      phaser: async (setting) => (await import('./phaser.ts')).images(setting, { pooled: false }),
    },
    // A pooled sprite is reused where it stands in the draw order, while a new one goes on top.
    fastPaths: {
      'pixi-pool': async (setting) => (await import('./pixi.ts')).sprites(setting, { pooled: true }),
      'pixi-particles': async (setting) => (await import('./pixi.ts')).particles(setting),
      'phaser-pool': async (setting) => (await import('./phaser.ts')).images(setting, { pooled: true }),
    },
    targets: [fasterBy(10)],
    // Timing starts once most of the first sprites, which lie tidily in memory, are gone.
    checkRuns: 60,
  },
] satisfies Workload[]
