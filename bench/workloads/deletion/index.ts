import { within } from '../../targets.ts'
import type { Start, Workload } from '../../workload.ts'
import type { Deletion } from './ironbark.ts'

function workload(order: Deletion['order'], counting: boolean): Workload {
  const start =
    (count: number): Start =>
    async (setting) =>
      (await import('./ironbark.ts')).siblings(setting, { count, order, counting })
  return {
    id: `deletion-${order}${counting ? '-counting' : ''}`,
    title: `Free 50,000 siblings in ${order} order${counting ? ', reading children.length after each' : ''}`,
    ironbark: start(50_000),
    ironbarkTenth: start(5_000),
    targets: [within(12, 'wasm-tenth')],
    checkRuns: 1,
    effort: 0.25,
  }
}

export default (['forward', 'reverse', 'shuffled'] as const).flatMap((order) => [
  workload(order, false),
  workload(order, true),
])
