import { fasterBy, quadsUnder, type Target, within } from '../../targets.ts'
import type { Workload } from '../../workload.ts'
import { STILL_COUNT } from './scene.ts'

function workload(id: string, title: string, movers: number, target: Target): Workload {
  const fastPaths: Workload['fastPaths'] = {
    'phaser-gpu': async (setting) => (await import('./phaser.ts')).gpuLayer(setting, movers),
  }
  if (movers > 0) {
    fastPaths['pixi-split'] = async (setting) => (await import('./pixi.ts')).sprites(setting, movers, { split: true })
  }
  return {
    id,
    title,
    ironbark: async (setting) => (await import('./ironbark.ts')).sprites(setting, movers),
    peers: {
      pixi: async (setting) => (await import('./pixi.ts')).sprites(setting, movers, { split: false }),
      phaser: async (setting) => (await import('./phaser.ts')).images(setting, movers),
    },
    fastPaths,
    targets: [target, quadsUnder(STILL_COUNT / 10)],
  }
}

export default [
  workload('still', '100,000 still sprites under a panning camera', 0, within(1.5, 'pixi')),
  workload('still-movers', '100,000 still sprites and 1,000 movers under a panning camera', 1_000, fasterBy(2)),
]
