import { sized } from '../sizes.ts'
import { contendersOf } from '../workload.ts'
import { Bench } from './bench.ts'
import { workloads } from './workloads.ts'

declare global {
  var startBench: (workloadId: string, contenderId: string, size?: number, draws?: boolean) => Promise<Bench>
}

globalThis.startBench = (workloadId, contenderId, size, draws = false) => {
  const workload = workloads.find(({ id }) => id === workloadId)!
  const contender = contendersOf(sized(workload, size)).find(({ id }) => id === contenderId)!
  return Bench.start(contender, document.querySelector('canvas')!, draws)
}
