import { counted, resizable } from '../../sizes.ts'
import { within } from '../../targets.ts'
import type { Workload } from '../../workload.ts'
import type { SecondMode } from './scene.ts'

function workload(mode: SecondMode): Workload {
  return resizable(10_000, (count) => ({
    id: `blend-${mode}`,
    title: `${counted(count)} scripted sprites that alternate between normal and ${mode} blending`,
    ironbark: async (setting) => (await import('./ironbark.ts')).sprites(setting, mode, count),
    peers: { pixi: async (setting) => (await import('./pixi.ts')).sprites(setting, mode, count) },
    targets: [within(1, 'pixi')],
  }))
}

export default [workload('add'), workload('multiply')]
