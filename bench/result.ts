import type { Contender } from './workload.ts'

/** Work handed to WebGL. */
export interface GlWork {
  drawCalls: number
  quads: number
  uploadedBytes: number
  /** Time inside upload calls, where waiting for the GPU process would show. It is part of the measured time. */
  uploadMs: number
}

/** One contender's figures on one workload. Times are milliseconds a run. */
export interface Result {
  contender: string
  role: Contender['role']
  /** The median of the rounds' medians. */
  median: number
  roundMedians: number[]
  /** The range of the rounds' medians, as a fraction of `median`. */
  spread: number
  /** The 99th percentile of all runs: the slowest one, below 100 runs. */
  p99: number
  slowest: number
  runs: number
  /** With real drawing, the median time from the start of a run until its picture could be read. */
  drawn?: number
  /** The bytes that a run allocates on the JS heap. Brief workloads leave it out. */
  garbage?: number
  /** The mean of a run. */
  gl: GlWork
  checksum: number
}

/** What races and gauges have in common. */
export interface Finding {
  id: string
  title: string
  /** A target has no value or verdict when a contender that it needs did not run. */
  targets: { goal: string; value?: number; met?: boolean }[]
  faults?: string[]
}

export function resultOf(results: Result[], contender: string): Result | undefined {
  return results.find((result) => result.contender === contender)
}

/** The quickest of the peers' ordinary scene graphs. */
export function fasterPeer(results: Result[]): Result | undefined {
  return results.filter(({ role }) => role === 'peer').sort((a, b) => a.median - b.median)[0]
}
