import { expect, test } from 'vitest'
import { workloads } from '../../../bench/page/workloads.ts'
import { contendersOf } from '../../../bench/workload.ts'
import { CONTENDERS } from '../../../examples/lab/src/contenders.ts'

test('the lab page has a name for each contender that it offers', () => {
  const offered = workloads.flatMap(contendersOf).filter(({ role }) => role !== 'tenth' && role !== 'copy')
  expect(new Set(Object.keys(CONTENDERS))).toEqual(new Set(offered.map(({ id }) => id)))
})
