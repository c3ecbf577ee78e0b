import { basename } from 'node:path'
import type { Lane } from './lane.ts'
import { table } from './report.ts'

const WARM_UP_MS = 1_000
const PROFILE_MS = 3_000
const SAMPLING_INTERVAL_US = 200
const SHOWN_FUNCTIONS = 25

/** Profiles a lane. Returns Chromium's whole profile, and a table of the timed functions with the most self time. */
export async function profile(lane: Lane): Promise<{ cpuProfile: object; summary: string }> {
  await lane.round(1, WARM_UP_MS)
  const session = await lane.page.context().newCDPSession(lane.page)
  await session.send('Profiler.enable')
  await session.send('Profiler.setSamplingInterval', { interval: SAMPLING_INTERVAL_US })
  await session.send('Profiler.start')
  const { times } = await lane.round(1, PROFILE_MS)
  const { profile: cpuProfile } = await session.send('Profiler.stop')

  const nodes = new Map(cpuProfile.nodes.map((node) => [node.id, node]))
  const hits = new Map<string, number>()
  const visit = (id: number, belowTimed: boolean): void => {
    const { callFrame, hitCount = 0, children = [] } = nodes.get(id)!
    const { functionName, url, lineNumber } = callFrame
    // The collector's samples have no stack, so those of untimed work count too.
    const timed = belowTimed || functionName === 'timeRun' || functionName === '(garbage collector)'
    const name = `${functionName || '(anonymous)'}${url && `  ${basename(url)}:${lineNumber + 1}`}`
    if (timed && hitCount > 0) hits.set(name, (hits.get(name) ?? 0) + hitCount)
    for (const child of children) visit(child, timed)
  }
  visit(cpuProfile.nodes[0].id, false)

  const totalHits = [...hits.values()].reduce((sum, count) => sum + count, 0)
  const meanMs = times.reduce((sum, time) => sum + time, 0) / times.length
  const rows = [...hits]
    .sort(([, a], [, b]) => b - a)
    .slice(0, SHOWN_FUNCTIONS)
    .map(([name, count]) => [
      name,
      `${((100 * count) / totalHits).toFixed(1)}%`,
      ((meanMs * count) / totalHits).toFixed(3),
    ])
  const heading = `${times.length} runs, ${meanMs.toFixed(3)} ms on average`
  return { cpuProfile, summary: table([[heading, 'self', 'ms a run'], ...rows]) }
}
