import { basename } from 'node:path'
import type { Lane } from './lane.ts'
import { table, whole } from './report.ts'

const WARM_UP_MS = 1_000
const PROFILE_MS = 3_000
const GARBAGE_MS = 500
const SAMPLING_INTERVAL_US = 200
const SAMPLING_INTERVAL_BYTES = 1_024
const SHOWN_FUNCTIONS = 25

/** A function in a tree of calls, with what it cost by itself. */
interface Call {
  callFrame: { functionName: string; url: string; lineNumber: number }
  selfSize: number
  children: Call[]
}

/** The cost of each function that ran under the timer, and their total. */
function tally(root: Call): { costs: [name: string, cost: number][]; total: number } {
  const costs = new Map<string, number>()
  const visit = ({ callFrame: { functionName, url, lineNumber }, selfSize, children }: Call, belowTimed: boolean) => {
    // The collector's samples have no stack, so those of untimed work count too.
    const timed = belowTimed || functionName === 'timeRun' || functionName === '(garbage collector)'
    const name = `${functionName || '(anonymous)'}${url && `  ${basename(url)}:${lineNumber + 1}`}`
    if (timed && selfSize > 0) costs.set(name, (costs.get(name) ?? 0) + selfSize)
    for (const child of children) visit(child, timed)
  }
  visit(root, false)
  return {
    costs: [...costs].sort(([, a], [, b]) => b - a),
    total: [...costs.values()].reduce((sum, cost) => sum + cost, 0),
  }
}

/** Samples allocations for `ms`. Returns the bytes of a run, and a table of the functions that allocate most. */
export async function sampleGarbage(
  lane: Pick<Lane, 'page' | 'round'>,
  ms: number,
): Promise<{ bytes: number; summary: string }> {
  const session = await lane.page.context().newCDPSession(lane.page)
  await session.send('HeapProfiler.startSampling', {
    samplingInterval: SAMPLING_INTERVAL_BYTES,
    includeObjectsCollectedByMinorGC: true,
    includeObjectsCollectedByMajorGC: true,
  })
  const { times } = await lane.round(3, ms)
  const { head } = (await session.send('HeapProfiler.stopSampling')).profile

  const withoutProbe = (call: Call): Call => ({
    ...call,
    children: call.children.filter(({ callFrame }) => callFrame.functionName !== 'probedCall').map(withoutProbe),
  })
  const { costs, total } = tally(withoutProbe(head))
  const bytes = total / times.length
  const rows = costs.slice(0, SHOWN_FUNCTIONS).map(([name, cost]) => [name, whole(cost / times.length)])
  return { bytes, summary: table([[`${whole(bytes)} bytes of garbage a run`, 'bytes a run'], ...rows]) }
}

/** Profiles a lane. Returns Chromium's whole profile, and tables of the timed functions' self time and garbage. */
export async function profile(lane: Lane): Promise<{ cpuProfile: object; summary: string }> {
  await lane.round(1, WARM_UP_MS)
  const session = await lane.page.context().newCDPSession(lane.page)
  await session.send('Profiler.enable')
  await session.send('Profiler.setSamplingInterval', { interval: SAMPLING_INTERVAL_US })
  await session.send('Profiler.start')
  const { times } = await lane.round(1, PROFILE_MS)
  const { profile: cpuProfile } = await session.send('Profiler.stop')

  const nodes = new Map(cpuProfile.nodes.map((node) => [node.id, node]))
  const callOf = (id: number): Call => {
    const { callFrame, hitCount = 0, children = [] } = nodes.get(id)!
    return { callFrame, selfSize: hitCount, children: children.map(callOf) }
  }
  const { costs, total } = tally(callOf(cpuProfile.nodes[0].id))
  const meanMs = times.reduce((sum, time) => sum + time, 0) / times.length
  const rows = costs
    .slice(0, SHOWN_FUNCTIONS)
    .map(([name, hits]) => [name, `${((100 * hits) / total).toFixed(1)}%`, ((meanMs * hits) / total).toFixed(3)])
  const heading = `${times.length} runs, ${meanMs.toFixed(3)} ms on average`
  const garbage = await sampleGarbage(lane, GARBAGE_MS)
  return { cpuProfile, summary: `${table([[heading, 'self', 'ms a run'], ...rows])}\n\n${garbage.summary}` }
}
