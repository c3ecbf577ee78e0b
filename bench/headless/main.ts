// One contender in a Node process of its own. It answers each message, a round's limits, with the round's times.
import { setImmediate as nextTask } from 'node:timers/promises'
import { CHECK_RUNS, checksumOf } from '../page/checksum.ts'
import { findEntry } from '../page/workloads.ts'

const [workloadId, contenderId, size] = process.argv.slice(2)
const { workload, contender } = findEntry(workloadId, contenderId, size ? Number(size) : undefined)
const trial = await contender.start()

async function round(minRuns: number, ms: number): Promise<number[]> {
  const times: number[] = []
  for (const end = performance.now() + ms; times.length < minRuns || performance.now() < end;) {
    trial.prepare?.()
    await nextTask()
    const start = performance.now()
    trial.run()
    times.push(performance.now() - start)
  }
  return times
}

process.on('message', ([minRuns, ms]: number[]) => void round(minRuns, ms).then((times) => process.send!({ times })))
process.on('disconnect', () => process.exit())
process.send!({ times: await round(workload.checkRuns ?? CHECK_RUNS, 0), checksum: checksumOf(trial) })
