import { contendersOf, type Workload } from '../workload.ts'
import { Bench } from './bench.ts'

declare global {
  var startBench: (workloadId: string, contenderId: string) => Promise<Bench>
}

const folders = import.meta.glob<Workload[]>('../workloads/*/index.ts', { eager: true, import: 'default' })
const workloads = Object.values(folders).flat()

globalThis.startBench = (workloadId, contenderId) => {
  const workload = workloads.find(({ id }) => id === workloadId)!
  const contender = contendersOf(workload).find(({ id }) => id === contenderId)!
  return Bench.start(contender, document.querySelector('canvas')!)
}
