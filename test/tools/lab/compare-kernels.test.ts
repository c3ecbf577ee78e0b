import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { compareKernels } from 'ironbark/lab'
import { expect, test } from 'vitest'
import { withCode } from '../../core/time/support.ts'

// The script chooses its own kernels, so one project is enough.
test.runIf(process.env.KERNEL === 'wasm')('a Node script learns both times, and where the states part', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [
    '--import',
    'tsx',
    'test/tools/lab/compare-script.ts',
  ])
  const { times, divergedAt } = JSON.parse(stdout)
  expect(divergedAt).toBe(5)
  expect(times.process.js).toBeGreaterThan(0)
  expect(times.total.wasm).toBeGreaterThan(times.process.wasm)
  expect(times.total.speedup / (times.total.js / times.total.wasm)).toBeCloseTo(1, 0)
})

test('bad options are refused before anything starts', async () => {
  await expect(compareKernels({ kernel: 'js' } as never)).rejects.toThrow(withCode('UNKNOWN_OPTION'))
  await expect(compareKernels({}, { frames: 0 })).rejects.toThrow(withCode('INVALID_ARGUMENT'))
})
