import { counted, resizable } from '../../sizes.ts'
import { fasterBy, quadsUnder, type Target } from '../../targets.ts'
import type { Workload } from '../../workload.ts'
import type { Cast } from './scene.ts'

function workload(id: string, cast: Cast, target: Target): Workload {
  const fastPaths: Workload['fastPaths'] = {
    'phaser-gpu': async (setting) => (await import('./phaser.ts')).gpuLayer(setting, cast),
  }
  if (cast.movers > 0) {
    fastPaths['pixi-split'] = async (setting) => (await import('./pixi.ts')).sprites(setting, cast, { split: true })
  }
  const movers = cast.movers > 0 ? ` and ${counted(cast.movers)} movers` : ''
  return {
    id,
    title: `${counted(cast.still)} still sprites${movers} under a panning camera`,
    ironbark: async (setting) => (await import('./ironbark.ts')).sprites(setting, cast),
    peers: {
      pixi: async (setting) => (await import('./pixi.ts')).sprites(setting, cast, { split: false }),
      phaser: async (setting) => (await import('./phaser.ts')).images(setting, cast),
    },
    fastPaths,
    targets: [target, quadsUnder(cast.still / 10)],
  }
}

export default [
  resizable(100_000, (still) => workload('still', { still, movers: 0 }, fasterBy(1))),
  resizable(100_000, (still) => workload('still-movers', { still, movers: still / 100 }, fasterBy(2))),
]
