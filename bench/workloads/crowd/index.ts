import { fasterBy, type Target } from '../../targets.ts'
import type { Workload } from '../../workload.ts'
import type { Crowd } from './scene.ts'

function workload(id: string, title: string, crowd: Crowd, target: Target): Workload {
  const fastPaths: Workload['fastPaths'] = {
    'pixi-particles': async (setting) => (await import('./pixi.ts')).particles(setting, crowd),
  }
  // A GPU layer draws its members in the order in which they were added.
  if (!crowd.ySort) fastPaths['phaser-gpu'] = async (setting) => (await import('./phaser.ts')).gpuLayer(setting, crowd)
  return {
    id,
    title,
    ironbark: async (setting) => (await import('./ironbark.ts')).sprites(setting, crowd),
    peers: {
      pixi: async (setting) => (await import('./pixi.ts')).sprites(setting, crowd),
      phaser: async (setting) => (await import('./phaser.ts')).images(setting, crowd),
    },
    fastPaths,
    targets: [target],
  }
}

export default [
  workload('scripted-50k', '50,000 scripted sprites', { count: 50_000 }, fasterBy(5)),
  workload('scripted-2k', '2,000 scripted sprites', { count: 2_000 }, fasterBy(1.5)),
  workload('twelve-classes', '50,000 sprites of twelve script classes', { count: 50_000, varied: true }, fasterBy(7)),
  workload('y-sort', '20,000 scripted sprites sorted by y', { count: 20_000, ySort: true }, fasterBy(10)),
]
