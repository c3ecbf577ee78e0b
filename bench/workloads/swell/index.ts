import { counted, resizable } from '../../sizes.ts'
import { FRAMES } from './scene.ts'

export default [
  resizable(50_000, (count) => ({
    id: 'swell',
    title: `From no scripted sprites to ${counted(count)} in a game's first ${FRAMES} frames`,
    ironbark: async (setting) => (await import('./ironbark.ts')).sprites(setting, count),
    peers: {
      pixi: async (setting) => (await import('./pixi.ts')).sprites(setting, count),
      phaser: async (setting) => (await import('./phaser.ts')).images(setting, count),
    },
    targets: [],
    checkRuns: FRAMES,
    happensOnce: true,
  })),
]
