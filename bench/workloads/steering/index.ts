import { counted, resizable } from '../../sizes.ts'
import { fasterBy } from '../../targets.ts'
import type { Workload } from '../../workload.ts'

const workload = (id: string, what: string, scene: 'alike' | 'varied' | 'nested'): Workload =>
  resizable(20_000, (count) => ({
    id,
    title: `${counted(count)} ${what}`,
    ironbark: async (setting) => (await import('./ironbark.ts'))[scene](setting, count),
    peers: { phaser: async (setting) => (await import('./phaser.ts'))[scene](setting, count) },
    targets: [fasterBy(3)],
    checkRuns: 60,
    inStep: true,
  }))

export default [
  workload('steering', 'sprites that steer with vectors and globalPosition', 'alike'),
  workload('steering-twelve', 'steering sprites of twelve script classes', 'varied'),
  workload('steering-nested', 'steering sprites under parents that move and turn', 'nested'),
]
