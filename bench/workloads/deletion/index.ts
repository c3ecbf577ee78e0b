import { counted, growing, resizable } from '../../sizes.ts'
import type { Workload } from '../../workload.ts'
import type { Deletion } from './ironbark.ts'

const workload = (order: Deletion['order'], counting: boolean): Workload =>
  resizable(50_000, (size) => ({
    id: `deletion-${order}${counting ? '-counting' : ''}`,
    title: `Free ${counted(size)} siblings in ${order} order${counting ? ', reading children.length after each' : ''}`,
    ...growing(size, async (setting, count) =>
      (await import('./ironbark.ts')).siblings(setting, { count, order, counting }),
    ),
    checkRuns: 1,
    effort: 0.25,
  }))

export default (['forward', 'reverse', 'shuffled'] as const).flatMap((order) => [
  workload(order, false),
  workload(order, true),
])
