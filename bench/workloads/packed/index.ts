import { within } from '../../targets.ts'
import type { Start, Workload } from '../../workload.ts'

const spawning =
  (how: 'packed' | 'code'): Start =>
  async (setting) =>
    (await import('./ironbark.ts')).spawn(setting, how)
const loading =
  (count: number): Start =>
  async (setting) =>
    (await import('./ironbark.ts')).load(setting, count)

export default [
  {
    id: 'instantiate',
    title: 'Instantiate a 20-node packed scene 1,000 times',
    ironbark: spawning('packed'),
    fastPaths: { code: spawning('code') },
    targets: [within(1.5, 'code')],
    checkRuns: 2,
    effort: 0.5,
  },
  {
    id: 'scene-file',
    title: 'Read and instantiate a scene file of 100,000 nodes',
    ironbark: loading(100_000),
    ironbarkTenth: loading(10_000),
    targets: [within(15, 'wasm-tenth')],
    isInternal: true,
    checkRuns: 1,
    effort: 0.5,
  },
] satisfies Workload[]
