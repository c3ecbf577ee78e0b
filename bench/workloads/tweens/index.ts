import { fasterBy } from '../../targets.ts'
import type { Workload } from '../../workload.ts'

function workload(id: string, title: string, drawn: boolean): Workload {
  return {
    id,
    title,
    ironbark: async (setting) => (await import('./ironbark.ts')).tweens(setting, { drawn }),
    peers: { phaser: async (setting) => (await import('./phaser.ts')).tweens(setting, { drawn }) },
    targets: [fasterBy(3, 'phaser')],
  }
}

export default [
  workload('tweens', '20,000 sprites, each with an eased tween of x, y and rotation', true),
  workload('tweens-undrawn', 'The same 20,000 tweens, on sprites that are not in the scene', false),
]
