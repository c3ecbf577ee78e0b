import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  angleDifference,
  clamp,
  degToRad,
  inverseLerp,
  isEqualApprox,
  lerp,
  lerpAngle,
  moveToward,
  radToDeg,
  TAU,
  wrap,
} from '../../../src/core/math/index.ts'
import { between, holds } from './support.ts'

test('clamp', () => {
  expect([-1, 2, 9].map((value) => clamp(value, 0, 5))).toEqual([0, 2, 5])
})

test('lerp lands exactly on both ends, and inverseLerp undoes it', () => {
  expect([0, 1].map((weight) => lerp(1e9, 0.1, weight))).toEqual([1e9, 0.1])
  expect(lerp(10, 20, 1.5)).toBe(25)
  expect(inverseLerp(10, 20, 25)).toBe(1.5)
  expect(inverseLerp(3, 3, 3)).toBe(0)
})

test('angles take the short way round', () => {
  expect(radToDeg(lerpAngle(degToRad(350), degToRad(10), 0.25))).toBeCloseTo(355)
  holds(
    fc.property(between(-50, 50), between(-50, 50), (from, to) => {
      const turn = angleDifference(from, to)
      expect(Math.abs(turn)).toBeLessThanOrEqual(Math.PI)
      const laps = (from + turn - to) / TAU
      expect(laps).toBeCloseTo(Math.round(laps), 10)
    }),
  )
})

test('moveToward stops at its target', () => {
  expect([moveToward(0, 10, 3), moveToward(0, -10, 3), moveToward(9, 10, 3), moveToward(0, 10, -3)]).toEqual([
    3, -3, 10, -3,
  ])
})

test('wrap includes the low end and never gives the high one', () => {
  expect([-1, 0, 5, 12].map((value) => wrap(value, 0, 5))).toEqual([4, 0, 0, 2])
  expect(wrap(0.1, -1, 1)).toBe(0.1)
  expect(wrap(7, 3, 3)).toBe(3)
  holds(
    fc.property(fc.double({ min: -1e6, max: 1e6, noNaN: true }), fc.integer({ min: -9, max: 9 }), (value, min) => {
      expect(wrap(value, min, min + 0.7)).toBeGreaterThanOrEqual(min)
      expect(wrap(value, min, min + 0.7)).toBeLessThan(min + 0.7)
    }),
  )
})

test('right angles convert exactly', () => {
  expect([90, 180, -360].map(degToRad)).toEqual([Math.PI / 2, Math.PI, -TAU])
  expect([Math.PI / 2, Math.PI, -TAU].map(radToDeg)).toEqual([90, 180, -360])
})

test('isEqualApprox scales with the numbers', () => {
  expect([isEqualApprox(0.1 + 0.2, 0.3), isEqualApprox(1e9, 1e9 + 1), isEqualApprox(0, 1e-4)]).toEqual([
    true,
    true,
    false,
  ])
})
