import { fasterBy } from '../../targets.ts'
import type { Workload } from '../../workload.ts'

export default [
  {
    id: 'labels',
    title: '2,000 labels whose text changes every frame, against bitmap text',
    ironbark: async (setting) => (await import('./ironbark.ts')).counters(setting),
    peers: {
      pixi: async (setting) => (await import('./pixi.ts')).counters(setting),
      phaser: async (setting) => (await import('./phaser.ts')).counters(setting),
    },
    targets: [fasterBy(3)],
  },
  {
    id: 'text-between',
    title: '2,000 moving sprites, with a moving label between each and the next',
    ironbark: async (setting) => (await import('./ironbark.ts')).interleaved(setting),
    peers: {
      pixi: async (setting) => (await import('./pixi.ts')).interleaved(setting, { bitmap: true }),
      'pixi-text': async (setting) => (await import('./pixi.ts')).interleaved(setting, { bitmap: false }),
    },
    targets: [fasterBy(1)],
  },
] satisfies Workload[]
