import { counted, resizable } from '../../sizes.ts'
import { fasterBy } from '../../targets.ts'
import type { Workload } from '../../workload.ts'

function workload(id: string, what: string, drawn: boolean): Workload {
  return resizable(20_000, (count) => ({
    id,
    title: `${counted(count)} ${what}`,
    ironbark: async (setting) => (await import('./ironbark.ts')).tweens(setting, { count, drawn }),
    peers: { phaser: async (setting) => (await import('./phaser.ts')).tweens(setting, { count, drawn }) },
    targets: [fasterBy(3, 'phaser')],
  }))
}

export default [
  workload('tweens', 'sprites, each with an eased tween of x, y and rotation', true),
  workload('tweens-undrawn', 'tweens, on sprites that are not in the scene', false),
]
