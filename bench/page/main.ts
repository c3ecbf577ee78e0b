import { contendersOf } from '../workload.ts'
import { Bench } from './bench.ts'
import { workloads } from './workloads.ts'

declare global {
  var startBench: (workloadId: string, contenderId: string) => Promise<Bench>
}

globalThis.startBench = (workloadId, contenderId) => {
  const workload = workloads.find(({ id }) => id === workloadId)!
  const contender = contendersOf(workload).find(({ id }) => id === contenderId)!
  return Bench.start(contender, document.querySelector('canvas')!)
}
