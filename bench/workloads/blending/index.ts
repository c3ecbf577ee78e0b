import { within } from '../../targets.ts'
import type { Workload } from '../../workload.ts'
import type { SecondMode } from './scene.ts'

function workload(mode: SecondMode): Workload {
  return {
    id: `blend-${mode}`,
    title: `10,000 scripted sprites that alternate between normal and ${mode} blending`,
    ironbark: async (setting) => (await import('./ironbark.ts')).sprites(setting, mode),
    peers: { pixi: async (setting) => (await import('./pixi.ts')).sprites(setting, mode) },
    targets: [within(1, 'pixi')],
  }
}

export default [workload('add'), workload('multiply')]
