import { workloads } from '../../../bench/page/workloads.ts'
import { isResizable } from '../../../bench/sizes.ts'
import type { Workload } from '../../../bench/workload.ts'

export interface Choice {
  workload: string
  /** A multiple of the workload's usual size. */
  scale: number
  contender: string
}

export const SCALES = [0.02, 0.1, 0.2, 0.5, 1, 2, 4]

export function workloadOf(choice: Omit<Choice, 'contender'>): Workload {
  const workload = workloads.find(({ id }) => id === choice.workload)!
  return isResizable(workload) ? workload.atSize(Math.round(workload.size * choice.scale)) : workload
}
