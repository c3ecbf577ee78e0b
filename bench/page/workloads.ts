import { sized } from '../sizes.ts'
import { contendersOf, type Workload } from '../workload.ts'

const folders = import.meta.glob<Workload[]>('../workloads/*/index.ts', { eager: true, import: 'default' })

export const workloads: Workload[] = Object.values(folders).flat()

export function findEntry(workloadId: string, contenderId: string, size?: number) {
  const workload = sized(
    workloads.find(({ id }) => id === workloadId)!,
    size,
  )
  return { workload, contender: contendersOf(workload).find(({ id }) => id === contenderId)! }
}
