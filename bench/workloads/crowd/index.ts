import { counted, resizable } from '../../sizes.ts'
import { fasterBy, type Target, within } from '../../targets.ts'
import type { Workload } from '../../workload.ts'
import type { Crowd } from './scene.ts'

function workload(id: string, what: string, crowd: Crowd, ...targets: Target[]): Workload {
  const fastPaths: Workload['fastPaths'] = {
    'pixi-particles': async (setting) => (await import('./pixi.ts')).particles(setting, crowd),
  }
  // A GPU layer draws its members in the order in which they were added.
  if (!crowd.ySort) fastPaths['phaser-gpu'] = async (setting) => (await import('./phaser.ts')).gpuLayer(setting, crowd)
  return {
    id,
    title: `${counted(crowd.count)} ${what}`,
    ironbark: async (setting) => (await import('./ironbark.ts')).sprites(setting, crowd),
    peers: {
      pixi: async (setting) => (await import('./pixi.ts')).sprites(setting, crowd),
      phaser: async (setting) => (await import('./phaser.ts')).images(setting, crowd),
    },
    fastPaths,
    targets,
  }
}

export default [
  resizable(50_000, (count) =>
    workload('scripted-50k', 'scripted sprites', { count }, fasterBy(8), within(1.25, 'pixi-particles')),
  ),
  resizable(2_000, (count) => workload('scripted-2k', 'scripted sprites', { count }, fasterBy(2))),
  resizable(50_000, (count) =>
    workload('twelve-classes', 'sprites of twelve script classes', { count, varied: true }, fasterBy(10)),
  ),
  resizable(20_000, (count) =>
    workload('y-sort', 'scripted sprites sorted by y', { count, ySort: true }, fasterBy(20)),
  ),
]
