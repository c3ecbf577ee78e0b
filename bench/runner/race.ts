import { percentile } from '../../src/tools/lab/summary.ts'
import type { Round } from '../page/bench.ts'
import { agree } from '../page/checksum.ts'
import { type Finding, type GlWork, type Result, resultOf } from '../result.ts'
import type { Contender, Workload } from '../workload.ts'

/** One contender in a process of its own, so that none shares a heap, a kernel or compiled code. */
export interface Runner {
  /** The workload's `checkRuns`. */
  opening: Round
  /** Of the state after those. */
  checksum: number
  /** The resolution of its timer. */
  tickMs: number
  round(minRuns: number, ms: number): Promise<Round>
  /** The bytes that a run allocates, sampled for `ms`. */
  garbage?(ms: number): Promise<number>
  close(): Promise<void>
}

/** Builds a contender's scene, and runs it up to the point at which all are compared. */
export type OpenRunner = (workload: Workload, contender: Contender) => Promise<Runner>

/** How long each contender is measured. */
export interface Pace {
  warmUpMs: number
  rounds: number
  roundMs: number
  /** The fewest runs in a round, however long they take. */
  roundRuns: number
}

export interface Race extends Finding {
  results: Result[]
  /** Contenders that threw, computed another scene, or drew nothing where others drew. */
  faults: string[]
}

const BRIEF_ROUND_RUNS = 3

interface Entry {
  contender: Contender
  lane: Runner
  rounds: Round[]
  garbage?: number
}

/** Measures the contenders in turns, so that a slow spell of the machine falls on all alike. */
export async function race(open: OpenRunner, workload: Workload, contenders: Contender[], pace: Pace): Promise<Race> {
  const { id, title, effort = 1, happensOnce, inStep } = workload
  const isBrief = effort < 1
  const roundRuns = isBrief ? BRIEF_ROUND_RUNS : pace.roundRuns
  const timeShare = inStep ? 0 : effort
  const entries: Entry[] = []
  const failed = new Map<Contender, unknown>()
  const attempt = async (contender: Contender, action: () => Promise<unknown>): Promise<void> => {
    if (!failed.has(contender)) await action().catch((error) => failed.set(contender, error))
  }

  for (const contender of contenders) {
    await attempt(contender, async () => {
      const lane = await open(workload, contender)
      entries.push({ contender, lane, rounds: happensOnce ? [lane.opening] : [] })
      await lane.round(1, pace.warmUpMs * timeShare)
    })
  }
  for (let round = 0; round < (happensOnce ? 0 : pace.rounds); round++) {
    for (let turn = 0; turn < entries.length; turn++) {
      const { contender, lane, rounds } = entries[(round + turn) % entries.length]
      await attempt(contender, async () => rounds.push(await lane.round(roundRuns, pace.roundMs * timeShare)))
    }
  }
  for (const entry of isBrief || happensOnce ? [] : entries) {
    await attempt(entry.contender, async () => (entry.garbage = await entry.lane.garbage?.(pace.roundMs)))
  }
  await Promise.all(entries.map(({ lane }) => lane.close()))

  const results = entries.filter(({ contender }) => !failed.has(contender)).map(summarise)
  const ironbark = resultOf(results, 'wasm')
  const targets = workload.targets.map((target) => {
    const value = ironbark && target.measure(ironbark, results)
    return value === undefined ? { goal: target.goal } : { goal: target.goal, value, met: target.isMet(value) }
  })
  const errors = [...failed].map(([contender, error]) => `${contender.id} failed: ${String(error)}`)
  return { id, title, results, targets, faults: [...errors, ...disagreements(results), ...blanks(results)] }
}

function disagreements(results: Result[]): string[] {
  return results.flatMap(({ contender, role, checksum }) => {
    const first = results.find((other) => (other.role === 'tenth') === (role === 'tenth'))!
    if (role === 'copy' || agree(checksum, first.checksum)) return []
    return `${contender} computed another scene than ${first.contender}: checksum ${checksum} against ${first.checksum}`
  })
}

function blanks(results: Result[]): string[] {
  const blank = results.filter(({ gl }) => gl.quads === 0)
  return blank.length === results.length ? [] : blank.map(({ contender }) => `${contender} drew nothing`)
}

function summarise({ contender, lane, rounds, garbage }: Entry): Result {
  const times = rounds.flatMap((round) => round.times)
  const drawnTimes = rounds.flatMap((round) => round.drawnTimes)
  const roundMedians = rounds.map((round) => medianTime(round.times, lane.tickMs))
  const median = percentile(roundMedians, 0.5)
  const mean = (key: keyof GlWork): number => rounds.reduce((sum, { gl }) => sum + gl[key], 0) / times.length
  return {
    contender: contender.id,
    role: contender.role,
    median,
    roundMedians,
    spread: (Math.max(...roundMedians) - Math.min(...roundMedians)) / median,
    p99: percentile(times, 0.99),
    slowest: percentile(times, 1),
    runs: times.length,
    drawn: drawnTimes.length > 0 ? medianTime(drawnTimes, lane.tickMs) : undefined,
    garbage,
    gl: {
      drawCalls: mean('drawCalls'),
      quads: mean('quads'),
      uploadedBytes: mean('uploadedBytes'),
      uploadMs: mean('uploadMs'),
    },
    checksum: lane.checksum,
  }
}

/** Times that tie are taken as spread evenly over their tick, so that a run of a few ticks is not rounded to one. */
function medianTime(times: number[], tickMs: number): number {
  const ticks = times.map((time) => Math.round(time / tickMs))
  const middle = percentile(ticks, 0.5)
  const below = ticks.filter((tick) => tick < middle).length
  const tied = ticks.filter((tick) => tick === middle).length
  return (middle - 0.5 + (ticks.length / 2 - below) / tied) * tickMs
}
