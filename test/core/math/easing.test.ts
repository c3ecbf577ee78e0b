import { expect, test } from 'vitest'
import { easing } from '../../../src/core/math/index.ts'
import { expectCode } from './support.ts'

const { sin, cos, sqrt, PI } = Math

/** The "out" form of each transition at t = 0.3, from its usual closed formula. */
const outAtThreeTenths = {
  sine: sin(0.15 * PI),
  quad: 1 - 0.7 ** 2,
  cubic: 1 - 0.7 ** 3,
  quart: 1 - 0.7 ** 4,
  quint: 1 - 0.7 ** 5,
  expo: (1 - 2 ** -3) / (1 - 2 ** -10),
  circ: sqrt(1 - 0.7 ** 2),
  elastic: 1 + 2 ** -3 * sin(((0.3 - 0.075) * 2 * PI) / 0.3),
  back: 1 - 2.70158 * 0.7 ** 3 + 1.70158 * 0.7 ** 2,
  bounce: 7.5625 * 0.3 ** 2,
  spring: (sin(0.3 * PI * (0.2 + 2.5 * 0.3 ** 3)) * 0.7 ** 2.2 + 0.3) * (1 + 1.2 * 0.7),
}

test.for(Object.entries(outAtThreeTenths))(
  '%s follows its formula, from exactly 0 to exactly 1',
  ([name, expected]) => {
    expect(easing(`${name}Out`)(0.3)).toBeCloseTo(expected, 10)
    expect(easing(`${name}In`)(0.7)).toBeCloseTo(1 - expected, 10)
    expect(easing(`${name}InOut`)(0.5)).toBe(0.5)
    for (const mode of ['In', 'Out', 'InOut']) {
      const ease = easing(name + mode)
      expect([-1, 0, 1, 2].map(ease)).toEqual([0, 0, 1, 1])
      const jumps = Array.from({ length: 1000 }, (_, i) => Math.abs(ease((i + 1) / 1000) - ease(i / 1000)))
      expect(Math.max(...jumps)).toBeLessThan(0.05)
    }
  },
)

test('in-out curves are slow at both ends, and back and elastic swing wider there', () => {
  expect([0.25, 0.75].map(easing('quadInOut'))).toEqual([0.125, 0.875])
  expect(easing('backInOut')(0.25)).toBeCloseTo(-0.09968, 5)
  expect(easing('elasticInOut')(0.4)).toBeCloseTo(cos((0.2 * 2 * PI) / 0.45) / 8, 10)
})

test('bounce touches down three times before it rests', () => {
  const heights = [1, 1.5, 2, 2.25, 2.5, 2.625].map((time) => easing('bounceOut')(time / 2.75))
  expect(heights).toEqual([1, 0.75, 1, 0.9375, 1, 0.984375].map((height) => expect.closeTo(height, 10)))
})

test('linear and functions pass through, and unknown names are refused', () => {
  expect(easing('linear')(0.3)).toBe(0.3)
  expect(easing(sqrt)).toBe(sqrt)
  for (const bad of ['quad', 'easeOutQuad', 'constructorIn', '', undefined])
    expectCode(() => easing(bad), 'INVALID_ARGUMENT')
})
