import { Bench } from './bench.ts'
import { findEntry } from './workloads.ts'

declare global {
  var startBench: (workloadId: string, contenderId: string, size?: number, draws?: boolean) => Promise<Bench>
}

globalThis.startBench = (workloadId, contenderId, size, draws = false) => {
  const { contender } = findEntry(workloadId, contenderId, size)
  return Bench.start(contender, document.querySelector('canvas')!, draws)
}
