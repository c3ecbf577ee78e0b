import { expect } from 'vitest'
import { openLane } from '../../bench/runner/lane.ts'
import { race } from '../../bench/runner/race.ts'
import { withSite } from '../../bench/runner/site.ts'
import { contendersOf } from '../../bench/workload.ts'
import churns from '../../bench/workloads/churn/index.ts'
import { test } from '../support/browser.ts'

test('the bench builds a workload at the size asked for, and counts its garbage', async ({ newPage }) => {
  const workload = churns[0].atSize(4_000)
  const wasm = contendersOf(workload).slice(0, 1)
  await withSite(async (url) => {
    const pace = { warmUpMs: 0, rounds: 1, roundMs: 0, roundRuns: 3 }
    const { results, faults } = await race(
      (...who) => openLane({ browser: { newPage }, url }, ...who),
      workload,
      wasm,
      pace,
    )
    expect(faults).toEqual([])
    // The instances of freed sprites stay, vacant, until they are a sixth of all.
    expect(results[0].gl.quads).toSatisfy((quads) => quads >= 4_000 && quads <= 4_800)
    // A frame makes a hundred sprites.
    expect(results[0].garbage).toBeGreaterThan(100 * 30)
  })
})
