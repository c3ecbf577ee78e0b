import { counted, resizable } from '../../sizes.ts'
import { fasterBy } from '../../targets.ts'
import { PARTS } from './scene.ts'

// Neither a particle container nor a GPU layer has a hierarchy, so there is no fast path.
export default [
  resizable(50_000, (parts) => ({
    id: 'characters',
    title: `${counted(parts)} parts in ${counted(parts / PARTS)} jointed characters`,
    ironbark: async (setting) => (await import('./ironbark.ts')).sprites(setting, parts / PARTS),
    peers: {
      pixi: async (setting) => (await import('./pixi.ts')).sprites(setting, parts / PARTS),
      phaser: async (setting) => (await import('./phaser.ts')).containers(setting, parts / PARTS),
    },
    targets: [fasterBy(10)],
  })),
]
