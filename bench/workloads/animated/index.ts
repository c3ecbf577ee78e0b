import { counted, resizable } from '../../sizes.ts'
import { fasterBy } from '../../targets.ts'

export default [
  resizable(20_000, (count) => ({
    id: 'animated',
    title: `${counted(count)} animated sprites`,
    ironbark: async (setting) => (await import('./ironbark.ts')).sprites(setting, count),
    peers: {
      pixi: async (setting) => (await import('./pixi.ts')).sprites(setting, count),
      phaser: async (setting) => (await import('./phaser.ts')).sprites(setting, count),
    },
    targets: [fasterBy(5)],
  })),
]
