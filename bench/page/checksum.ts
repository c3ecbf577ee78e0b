import { seededRandom } from '../stages/movers.ts'
import type { Trial } from '../workload.ts'

/** The runs that are made before states are compared, unless a workload says otherwise. */
export const CHECK_RUNS = 20

/** Covers the rounding of Phaser's single-precision matrices, and is well under one sprite's being a pixel off. */
const TOLERANCE = 0.25

/** A weighted sum of the state: a number that is off by one, or out of place, moves it by one or more. */
export function checksumOf(trial: Trial): number {
  const random = seededRandom()
  return trial.state().reduce((sum, value) => sum + value * (1 + random()), 0)
}

export const agree = (checksum: number, other: number): boolean => Math.abs(checksum - other) <= TOLERANCE
