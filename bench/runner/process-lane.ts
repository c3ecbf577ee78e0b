import { fork } from 'node:child_process'
import { once } from 'node:events'
import type { Round } from '../page/bench.ts'
import { isResizable } from '../sizes.ts'
import { type Contender, idInBuild, type Workload } from '../workload.ts'
import type { Runner } from './race.ts'

const roundOf = (times: number[]): Round => ({
  times,
  drawnTimes: [],
  gl: { drawCalls: 0, quads: 0, uploadedBytes: 0, uploadMs: 0 },
})

/** Runs Ironbark under `createGame`, in a Node process of its own. */
export async function openProcess(program: string, workload: Workload, contender: Contender): Promise<Runner> {
  const size = isResizable(workload) ? [String(workload.size)] : []
  const child = fork(program, [workload.id, idInBuild(contender), ...size], { execArgv: [] })
  const ended = once(child, 'exit').then(() => Promise.reject(new Error('Its process ended.')))
  const answer = async (): Promise<{ times: number[]; checksum: number }> =>
    (await Promise.race([once(child, 'message'), ended]))[0]
  const { times, checksum } = await answer()
  return {
    opening: roundOf(times),
    checksum,
    tickMs: 1e-6,
    async round(...limits) {
      child.send(limits)
      return roundOf((await answer()).times)
    },
    close: async () => void child.kill(),
  }
}
