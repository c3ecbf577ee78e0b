import { VIEW } from '../../stages/view.ts'
import { fasterBy } from '../../targets.ts'
import type { Workload } from '../../workload.ts'
import type { Area } from './scene.ts'

function workload(id: string, title: string, area: Area): Workload {
  return {
    id,
    title,
    ironbark: async (setting) => (await import('./ironbark.ts')).sprites(setting, area),
    peers: { pixi: async (setting) => (await import('./pixi.ts')).sprites(setting, area) },
    targets: [fasterBy(10, 'pixi')],
    checkRuns: 3,
    effort: 0.5,
  }
}

export default [
  workload('picking', '20 hit tests among 50,000 sprites over 16 screens', {
    width: VIEW.width * 4,
    height: VIEW.height * 4,
  }),
  // PixiJS stops at its first hit from the top, so a deep pile is its best case.
  workload('picking-pile', '20 hit tests among 50,000 sprites piled on one screen', VIEW),
]
