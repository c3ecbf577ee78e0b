import { counted, resizable } from '../../sizes.ts'
import { fasterBy } from '../../targets.ts'
import { replacedOf } from './scene.ts'

export default [
  resizable(20_000, (count) => ({
    id: 'churn',
    title: `${counted(count)} scripted sprites, with ${counted(replacedOf(count))} freed and as many made each frame`,
    ironbark: async (setting) => (await import('./ironbark.ts')).sprites(setting, count),
    peers: {
      pixi: async (setting) => (await import('./pixi.ts')).sprites(setting, count, { pooled: false }),
      phaser: async (setting) => (await import('./phaser.ts')).images(setting, count, { pooled: false }),
    },
    // A pooled sprite is reused where it stands in the draw order, while a new one goes on top.
    fastPaths: {
      'pixi-pool': async (setting) => (await import('./pixi.ts')).sprites(setting, count, { pooled: true }),
      'pixi-particles': async (setting) => (await import('./pixi.ts')).particles(setting, count),
      'phaser-pool': async (setting) => (await import('./phaser.ts')).images(setting, count, { pooled: true }),
    },
    targets: [fasterBy(20)],
    // Timing starts once most of the first sprites, which lie tidily in memory, are gone.
    checkRuns: 60,
  })),
]
