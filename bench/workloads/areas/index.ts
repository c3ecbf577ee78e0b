import { counted, growing, resizable } from '../../sizes.ts'
import { fasterBy, nearlyLinear } from '../../targets.ts'
import type { Setting, Workload } from '../../workload.ts'
import { LIFETIME, type Variant } from './scene.ts'

const titleOf = (count: number): string => `${counted(count)} area shots against as many targets, with turnover`

const ironbark = async (setting: Setting, count: number, variant: Variant) =>
  (await import('./ironbark.ts')).range(setting, count, variant)

/** Timing starts once the first shots, which lie tidily in memory, are gone. */
const checkRuns = LIFETIME + 10

const growth = (id: string, variant: Variant, what = ''): Workload =>
  resizable(10_000, (size) => ({
    id,
    title: titleOf(size) + what,
    ...growing(size, (setting, count) => ironbark(setting, count, variant), nearlyLinear),
    checkRuns,
  }))

export default [
  resizable(3000, (count) => ({
    id: 'areas',
    title: titleOf(count),
    ironbark: (setting) => ironbark(setting, count, 'plain'),
    peers: { phaser: async (setting) => (await import('./phaser.ts')).range(setting, count, { pooled: false }) },
    fastPaths: {
      'phaser-pool': async (setting) => (await import('./phaser.ts')).range(setting, count, { pooled: true }),
    },
    targets: [fasterBy(4)],
    checkRuns,
  })),
  growth('growth-areas', 'plain'),
  growth('growth-areas-nested', 'nested', ', under nested parents'),
  growth('growth-areas-mixed', 'mixed', ', of mixed shapes and sizes'),
]
