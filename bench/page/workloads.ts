import type { Workload } from '../workload.ts'

const folders = import.meta.glob<Workload[]>('../workloads/*/index.ts', { eager: true, import: 'default' })

export const workloads: Workload[] = Object.values(folders).flat()
