import fc from 'fast-check'
import { expect } from 'vitest'
import { v } from '../../../src/core/math/index.ts'

/** Checks a property on the same 300 inputs in every run. */
export function holds(property: fc.IProperty<any>): void {
  fc.assert(property, { seed: 1, numRuns: 300 })
}

/** Evenly spread numbers. `fc.double` would crowd them around zero. */
export const between = (min, max) => fc.nat(1_000_003).map((n) => min + ((max - min) * n) / 1_000_003)

export const angles = between(-10, 10)
export const vectors = fc.tuple(between(-1000, 1000), between(-1000, 1000)).map(([x, y]) => v(x, y))

export function expectClose(actual, expected, digits = 8) {
  for (const key of Object.keys(expected)) expect(actual[key], key).toBeCloseTo(expected[key], digits)
}

export function expectCode(action, code) {
  expect(action).toThrow(expect.objectContaining({ name: 'EngineError', code }))
}
