import { fasterBy, within } from '../../targets.ts'
import type { Workload } from '../../workload.ts'

export default [
  {
    id: 'skinning',
    title: '1,000 live characters of 16 keyframed bones and 100 vertices',
    ironbark: async (setting) => (await import('./ironbark.ts')).live(setting),
    peers: { pixi: async (setting) => (await import('./pixi.ts')).live(setting) },
    targets: [fasterBy(4)],
  },
  {
    id: 'skinning-off-screen',
    title: 'The same characters, off the screen',
    ironbark: async (setting) => (await import('./ironbark.ts')).live(setting, 10_000),
    targets: [{ goal: 'nothing drawn', measure: ({ gl }) => gl.quads, isMet: (quads) => quads === 0 }],
    effort: 0.5,
  },
  {
    id: 'baked',
    title: '10,000 baked characters that walk about, against as many of our sprites',
    ironbark: async (setting) => (await import('./ironbark.ts')).baked(setting),
    peers: { sprites: async (setting) => (await import('./ironbark.ts')).sprites(setting) },
    targets: [within(2, 'sprites')],
  },
] satisfies Workload[]
